"""Running the binary, and reading labelled folders."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Record = dict[str, Any]
BINARY = os.environ.get("SUDOLENS", "target/release/sudolens")


@dataclass
class Cost:
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float


def cost_of(command: Sequence[object], stdin: Any = subprocess.DEVNULL) -> Cost:
    """GNU time measures the memory: a child of this process would inherit Python's own peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        timed = ["time", "-q", "-f", "%M", "-o", report.name, *map(str, command)]
        start = time.perf_counter()
        process = subprocess.Popen(
            timed, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            raise RuntimeError(f"{command[:3]} exited with {process.returncode}")
        return Cost(usage.ru_utime + usage.ru_stime, wall, int(report.read()) / 1024)


def least_cpu(command: Sequence[object], runs: int = 3) -> float:
    return min(cost_of(command).cpu_seconds for _ in range(runs))


def records(*arguments: object, text: str = "", binary: str = BINARY) -> list[Record]:
    command = [binary, *map(str, arguments), "--format", "json"]
    run = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(run.stderr)
    return [json.loads(line) for line in run.stdout.splitlines()]


def labelled(folder: Path) -> list[Record]:
    """Each label, with the photo's `path` added."""
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    return [{**label, "path": folder / label["file"]} for label in labels]


def solution_of(givens: str) -> str:
    return str(records("solve", givens)[0]["solution"])
