import os
import shutil
import signal

import pandas as pd
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import crewfit

pytestmark = pytest.mark.filterwarnings("ignore")
VALUES = {"/objects/1/position/0": [0.5, 0.6, 0.7], "/objects/2/box/2": [-1, 0.02, 0.1]}


@pytest.fixture
def client(tmp_path):
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
                      local_directory=str(tmp_path / "workers")) as cluster, Client(cluster) as client:
        yield client


class DiesOnce(WorkerPlugin):
    """Kills the first worker that starts a second design."""

    def __init__(self, mark):
        self.mark = mark
        self.started = 0

    def transition(self, key, start, finish, **_):
        self.started += finish == "executing" and key.startswith("run_design")
        if self.started == 2 and not self.mark.exists():
            self.mark.touch(exist_ok=False)
            os.kill(os.getpid(), signal.SIGKILL)


def test_a_sweep_is_that_of_one_process_though_a_worker_is_killed(cab, client, tmp_path):
    study = crewfit.load(cab)
    client.register_worker_plugin(DiesOnce(tmp_path / "killed"))
    table = study.sweep(VALUES, sample=30, client=client)
    assert (tmp_path / "killed").exists()
    pd.testing.assert_frame_equal(table, study.sweep(VALUES, sample=30), check_exact=True)
    assert table["pass"].nunique() > 3
    pd.testing.assert_frame_equal(study.sweep(VALUES, client=client), study.sweep(VALUES), check_exact=True)


class Unshared:
    """A client that hides the study's files while its workers work, and counts the copies that they make."""

    def __init__(self, client, root):
        self.client = client
        self.root = root
        self.copies = set()

    def compute(self, bundle):
        for name in ("méshes", "crew.csv"):
            shutil.move(self.root / name, self.root / f"hidden {name}")
        return self.client.compute(bundle)

    def gather(self, futures):
        self.copies = set(self.root.glob("workers/**/seat.obj"))
        for name in ("méshes", "crew.csv"):
            shutil.move(self.root / f"hidden {name}", self.root / name)
        return self.client.gather(futures)

    def __getattr__(self, name):
        return getattr(self.client, name)


def test_a_trial_is_that_of_one_process_and_files_go_to_each_worker_once(cab, client, tmp_path):
    survey = tmp_path / "crew.csv"
    survey.write_text("subject,sex,stature\n" + "".join(f"{i},{'FM'[i % 2]},{1520 + i}\n" for i in range(230)))
    study = crewfit.load(cab)
    unshared = Unshared(client, tmp_path)
    shared, alone = study.fit(surveys=survey, client=unshared), study.fit(surveys=[survey])
    pd.testing.assert_frame_equal(shared.table(), alone.table(), check_exact=True)
    assert shared.results == alone.results
    assert 1 <= len(unshared.copies) <= 2
