"""How long `review` takes to store a decision and send the next case, in a large batch."""

import argparse
import json
import shutil
import signal
import statistics
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

from .common import BINARY, Record

SAMPLE = Path("samples/newspaper.jpg")
DECISIONS = 50


def batch(folder: Path, count: int) -> Path:
    """Records under many names, all of one picture."""
    path, photo = folder / "records.jsonl", shutil.copy(SAMPLE, folder)
    subprocess.run([BINARY, "scan", photo, "--resume", path], check=True, capture_output=True)
    record = json.loads(path.read_text())
    with path.open("w") as file:
        for number in range(count):
            named = {**record, "source": f"box {number // 100}/{number}.jpg"}
            print(json.dumps(named, separators=(",", ":")), file=file)
    return path


def ask(address: str, posted: Record | None = None) -> Record:
    body = None if posted is None else json.dumps(posted).encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(address, body) as answer:
        return dict(json.load(answer))


def decide(address: str, line: int) -> float:
    """As the page does it, which has the next picture read while this one is looked at."""
    this, following = (f"{address}cases/{each}.1" for each in (line, line + 1))
    version = ask(this)["case"]["version"]
    ask(following)
    start = time.perf_counter()
    heads = ask(this, {"version": version, "edit": {"do": "confirm"}})["heads"]
    ask(following)
    elapsed = time.perf_counter() - start
    if heads[-1]["outcome"] != "confirmed":
        raise RuntimeError(f"line {line} was not confirmed")
    return 1000 * elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=100_000)
    count = parser.parse_args().records
    with tempfile.TemporaryDirectory() as folder:
        command = [BINARY, "review", str(batch(Path(folder), count)), "--no-open"]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().strip() if server.stdout else ""
                print(f"{count} records open in {time.perf_counter() - start:.1f} s")
                times = [decide(address, line) for line in range(0, count - 1, count // DECISIONS)]
            finally:
                server.send_signal(signal.SIGINT)
    print(f"a decision: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
