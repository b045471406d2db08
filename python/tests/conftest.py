import json
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")


@pytest.fixture
def ctrl_c():
    """A job that a shell starts in the background would ignore the signal."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield signal.SIGINT
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def script():
    return Path(sys.executable).with_name("sudolens")


@pytest.fixture
def command(script):
    """The records that the wheel's command prints."""

    def records(*arguments, text=""):
        line = [script, *arguments, "--format", "json"]
        run = subprocess.run(line, input=text, capture_output=True, text=True)
        printed = [json.loads(line) for line in run.stdout.splitlines()]
        assert printed, run.stderr
        for_resuming = ("source_path", "fingerprint")
        return [{k: v for k, v in each.items() if k not in for_resuming} for each in printed]

    return records


@pytest.fixture
def label():
    """That of samples/newspaper.jpg."""
    return json.loads((ROOT / "samples/labels.jsonl").read_text().splitlines()[0])["grids"][0]


@pytest.fixture
def rgb():
    return np.array(Image.open(ROOT / "samples/newspaper.jpg"))


@pytest.fixture
def book(tmp_path):
    first, second = (Image.open(ROOT / f"samples/{name}.jpg") for name in ("newspaper", "played"))
    first.save(tmp_path / "book.pdf", save_all=True, append_images=[second], quality=95)
    return tmp_path / "book.pdf"
