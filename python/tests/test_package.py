"""The manual, the command and the wheel as a whole."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import sudolens

MANUAL = (Path(__file__).parents[2] / "docs/python.md").read_text()
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("number", range(MANUAL.count("```python")))
def test_an_example_of_the_manual_runs(number, capsys):
    exec(EXAMPLES[number], {})
    assert capsys.readouterr().out


def test_the_command_has_its_exit_codes_and_the_packages_version(script, label):
    def run(*arguments):
        return subprocess.run([script, *arguments], capture_output=True, text=True)

    assert run("--version").stdout.split() == ["sudolens", sudolens.__version__]
    grids = [label["givens"], "1" * 81, "missing.txt"]
    assert [run("check", grid).returncode for grid in grids] == [0, 1, 2]


def test_ctrl_c_stops_the_command(script, ctrl_c):
    line = [script, "generate", "--count=100000", "--jobs=1"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(ctrl_c)
        assert process.wait() == -ctrl_c


def test_numpy_is_the_only_requirement():
    program = """
import sys
sys.modules.update(PIL=None, pandas=None)
import sudolens
scan = sudolens.scan("samples/newspaper.jpg")
assert scan._repr_png_() and scan.grids[0]._repr_html_() and scan.grids[0].cells().any()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
