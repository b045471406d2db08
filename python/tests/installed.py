"""Tries a fresh installation on a photo: as a path, bytes, an image, an array, and by command."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import sudolens
from PIL import Image

photo = Path(sys.argv[1])
command = Path(sysconfig.get_path("scripts"), "sudolens")
line = subprocess.check_output([command, "scan", photo, "--format", "line"], text=True)
for picture in photo, photo.read_bytes(), Image.open(photo), np.asarray(Image.open(photo)):
    [grid] = sudolens.scan(picture).grids
    assert [grid["givens"], grid["solution"]] == line.split("\t")[:2]
print(line, end="")
