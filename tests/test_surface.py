import subprocess
import sys
from pathlib import Path

import pytest

from tests.surface import surface

RELEASES = sorted(Path(__file__).with_name("surfaces").glob("*.txt"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_a_program_written_against_a_release_keeps_working(release):
    then, now = set(release.read_text("utf-8").splitlines()), surface()
    assert sorted(line for line in then - now if " requires " not in line) == []
    released = {line.split(" takes ")[0].split(" has ")[0] for line in then}
    demands = (line for line in now - then if " requires " in line)
    assert sorted(line for line in demands if line.split(" requires ")[0] in released) == []


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def test_help_imports_no_command():
    shown = python(
        "import sys\nfrom gymc.cli.app import app\napp(['--help'], standalone_mode=False)\nprint(*sys.modules)"
    )
    assert "Attack a gym's reward." in shown
    assert {"pydantic", "rich", "gymc.api", "gymc.config"}.isdisjoint(shown.split())


def test_a_subpackage_does_not_hide_the_function_of_its_name():
    assert python("import gymc, gymc.api.verify\nprint(type(gymc.verification).__name__)") == "function\n"
