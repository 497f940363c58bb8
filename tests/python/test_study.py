import json
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import crewfit

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
MANUAL = Path(__file__).parents[2] / "docs/python.md"
FORWARD = "/objects/1/position/0"


def test_python_sweep_and_run_give_identical_margins(cab, command, tmp_path):
    study = crewfit.load(cab)
    command("sweep", cab, "--set", f"{FORWARD}=0.5,0.8", "--out", tmp_path / "swept")
    from_command = pd.read_csv(tmp_path / "swept/sweep.csv")
    table = study.sweep({FORWARD: np.array([0.5, 0.8])})
    assert list(table.columns) == list(from_command.columns)
    assert list(table["pass"]) == [1, 0]
    for row, place in enumerate([0.5, 0.8]):
        moved = study.with_values({FORWARD: place})
        moved.save(tmp_path / "moved.json")
        results = json.loads(command("run", tmp_path / "moved.json", "--json", "--out", tmp_path / "ran"))
        run = moved.run()
        assert run.results == results
        assert bool(run) == all(run.checks) == (row == 0)
        for check in run.checks:
            assert check.margin == table[check.name][row] == from_command[check.name][row]
    assert study.document["objects"][1]["position"][0] == 0.62


def test_a_trial_is_that_of_the_command(cab, command, tmp_path):
    command("fit", cab, "--sample", 40, "--seed", 5, "--out", tmp_path / "trial")
    people = pd.read_csv(tmp_path / "trial/people.csv")
    trial = crewfit.load(str(cab)).fit(who="pilot", sample=40, seed=5)
    assert trial.margins.shape == (40, 2)
    np.testing.assert_array_equal(trial.margins, people[trial.checks])
    np.testing.assert_array_equal(trial.passed, people["pass"] == 1)
    assert 0 < trial.shares["all"] == trial.passed.mean() < 1
    assert trial.table().groupby("sex")["head"].mean().idxmax() == "female"


def test_a_search_gives_studies(cab):
    study = crewfit.load(cab).with_values({"/fit": {"target": 90, "changes": [
        {"name": "knob", "move": "knob", "along": [-1, 0, 0], "by": 0.2},
        {"name": "roof", "move": "roof", "along": [0, 0, 1], "by": 0.2}]}})
    trial = study.fit(sample=40, fix=True)
    assert trial.fix in trial.designs
    assert trial.fix.fit().shares["women"] == trial.results["fix"]["unseen"]["women"]["share"] >= 0.9


def test_a_reach_to_many_points_is_a_check_of_each(cab):
    study = crewfit.load(cab).with_values({"/crew/0/seat_position": [0, 0]})
    points = np.random.default_rng(1).uniform([0.2, -0.8, 0.6], [0.9, 0.3, 1.5], (80, 3))
    reaches = study.reach(points, grip="pinch")
    checks = study.with_values({"/checks": [{"reach": point, "grip": "pinch", "limb": "right_hand"}
                                            for point in points]}).run().checks
    assert 10 < reaches.reached.sum() < 70
    assert reaches.status == [check.status for check in checks]
    np.testing.assert_array_equal(reaches.margins, [check.margin for check in checks])
    wrists = reaches.postures[reaches.reached, crewfit.JOINTS.index("r_wrist")]
    assert np.linalg.norm(wrists - points[reaches.reached], axis=1).max() < 0.18
    assert study.reach(np.empty((0, 3))).margins.size == 0


def test_a_volume_is_what_its_surface_holds(cab):
    volume = crewfit.load(cab).volume("pilot", depth=4)
    assert np.linalg.det(volume.triangles).sum() / 6 == pytest.approx(volume.cubic_metres, rel=0.1)
    assert volume.cubic_metres > 0.2


def test_everything_pickles(cab):
    study = crewfit.load(cab).with_values({FORWARD: 0.5})
    run, trial, picture = study.run(), study.fit(sample=4), study.picture(check="knob", size=(320, 200))
    assert picture._repr_png_().startswith(b"\x89PNG")
    others = pickle.loads(pickle.dumps([study, run, trial, picture, study.reach([[0.4, 0, 1]]), crewfit.Error("why")]))
    assert others[0].run().results == others[1].results == run.results
    np.testing.assert_array_equal(others[2].margins, trial.margins)
    assert others[3] == picture
    assert str(others[5]) == "why"


@pytest.mark.parametrize("call, message", [
    (lambda study: study.with_values({"/objects/1/postion/0": 1}), 'did you mean.*position'),
    (lambda study: study.with_values({FORWARD: "far"}), "cab.json: /objects/1/position"),
    (lambda study: study.with_values({FORWARD: float("nan")}), "finite numbers"),
    (lambda study: study.with_values({"/checks/0/reach": "knob.fase"}).run(), "json: /checks/0/reach.*knob.face"),
    (lambda study: study.sweep({FORWARD: [0.5, True]}), "position/0=true"),
    (lambda study: study.sweep({FORWARD: 0.5}), "a list of values"),
    (lambda study: study.sweep({FORWARD: []}), "no values"),
    (lambda study: study.sweep({FORWARD: range(10_001)}), "10000 designs"),
    (lambda study: study.sweep({FORWARD: [0.5]}, who="pilto", sample=3), 'did you mean "pilot"'),
    (lambda study: study.fit(), "say whom to try"),
    (lambda study: study.fit(sample=-3), "sample"),
    (lambda study: study.fit(sample=3, fix=True), "needs a target"),
    (lambda study: study.reach([1, 2, 3]), "a row of x, y and z"),
    (lambda study: study.reach([[1, 2, 3]], limb="arm"), "right_hand"),
    (lambda study: study.with_values({"/objects/knob/position/1": 1}), 'did you mean "/objects/1/position/1"'),
    (lambda study: study.fit(sample=2, client="here"), "a Dask client"),
    (lambda study: crewfit.Study("cab.json"), "crewfit.load"),
    (lambda study: study.body("nobody"), "crew member"),
    (lambda study: study.picture(view="sied"), 'did you mean "side"'),
    (lambda study: crewfit.load("nothing.json"), "nothing.json"),
    (lambda study: crewfit.Study({"crwe": []}), 'did you mean "crew"'),
])
def test_bad_input_raises_our_message(cab, call, message):
    with pytest.raises(crewfit.Error, match=message):
        call(crewfit.load(cab))


def test_a_design_that_cannot_be_run_is_a_row(cab):
    table = crewfit.load(cab).sweep({"/objects/1/box/0": [-1, 0.02]})
    assert list(table["error"].notna()) == [True, False]
    assert table["head"][1] > 0


def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(cab):
    # The timer is a Python thread, and half a million people would take far longer than this suite is given.
    threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
    study = crewfit.load(cab)
    with pytest.raises(KeyboardInterrupt):
        study.fit(sample=500_000)
        time.sleep(2)
    assert study.fit(sample=2).margins.shape == (2, 2)


def test_the_manual_runs_and_passes_mypy(tmp_path):
    script = tmp_path / "manual.py"
    script.write_text("\n".join(re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)))
    subprocess.run([sys.executable, script], cwd=tmp_path, check=True)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--allow-untyped-calls", script]
    subprocess.run(mypy, cwd=tmp_path, check=True)
    script.write_text("import crewfit\ncrewfit.load('a.json').fit(sample='many')\n")
    assert "incompatible type" in subprocess.run(mypy, cwd=tmp_path, capture_output=True, text=True).stdout
