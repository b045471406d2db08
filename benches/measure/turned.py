"""Scores a folder of labelled photos again with every photo turned."""

import argparse
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from .common import labelled, records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for degrees in (90, 180, 270):
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copy(folder / "labels.jsonl", scratch)
            for label in labelled(folder):
                turned = Image.open(label["path"]).rotate(degrees, expand=True)
                turned.save(Path(scratch) / label["file"], quality=95)
            for row in records("eval", scratch):
                print(degrees, {key: row[key] for key in ("grids", "exact", "solved", "wrong")})


if __name__ == "__main__":
    main()
