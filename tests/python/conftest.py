import json
import shutil
import subprocess

import pytest

import crewfit

PROGRAM = crewfit.EXAMPLES.parent / "crewfit"


@pytest.fixture
def command():
    def run(*arguments):
        done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout
    return run


@pytest.fixture
def cab(tmp_path):
    """A study file with a mesh in another folder, a sliding seat and a roof."""
    (tmp_path / "méshes").mkdir()
    (tmp_path / "study").mkdir()
    shutil.copy(crewfit.EXAMPLES / "flight_deck/seat.obj", tmp_path / "méshes")
    file = tmp_path / "study/cab.json"
    file.write_text("// A cab.\n" + json.dumps({
        "crewfit": 1,
        "objects": [
            {"name": "seat", "position": [0, 0, 0.4], "mesh": {"file": "../méshes/seat.obj"},
             "seat": {"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0.049], "back_angle": 14,
                      "travel": {"x": [0, 0.03]}}},
            {"name": "knob", "position": [0.62, -0.25, 0.95], "box": [0.02, 0.02, 0.02],
             "sites": [{"name": "face", "position": [-0.01, 0, 0]}]},
            {"name": "roof", "position": [0, 0, 1.36], "box": [1, 1, 0.02]}],
        "crew": [{"name": "pilot", "body": {"sex": "female", "percentile": 5}, "seat": "seat", "harness": "locked"}],
        "checks": [{"name": "knob", "reach": "knob.face"}, {"name": "head", "clear": "head", "by": 0.03}],
    }, indent=1))
    return file
