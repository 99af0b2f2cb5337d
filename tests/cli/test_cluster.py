"""Dask clusters that cannot do the work. Each is on the loopback address, with no dashboard."""

import subprocess
import sys
from contextlib import closing

import cloudpickle
import pytest
from distributed import Client, LocalCluster

import gridproof
from gridproof import InputError
from gridproof._base import pools
from gridproof._base.workers import Runner, RunOptions

COPIES = ("wordsearch", "--theme", "days", "--copies", 3, "--seed", 1, "-o", "a.jsonl")


@pytest.fixture
def cluster(monkeypatch):
    monkeypatch.setattr(pools, "PATIENCE", 0.3)
    monkeypatch.setattr(pools, "LOOK_EVERY", 0.05)
    with LocalCluster(
        n_workers=0,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as started:
        yield started


def resize(cluster, workers):
    cluster.scale(workers)
    cluster.sync(cluster._correct_state)


def test_a_cluster_with_no_workers_is_given_up(cli, cluster, caplog, tmp_path):
    result = cli(*COPIES, "--cluster", cluster.scheduler_address)
    assert "Waiting 0.3 seconds" in caplog.text
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert "no workers for 0.3 seconds" in result.err


def test_a_cluster_is_given_up_after_its_last_worker_goes(cluster):
    resize(cluster, 1)
    with Runner(RunOptions(cluster=cluster.scheduler_address)) as runner:
        results = runner.map(abs, range(-100, 0))
        assert next(results) == 100
        resize(cluster, 0)
        with pytest.raises(InputError, match="no workers"):
            list(results)


def test_a_worker_of_another_version_is_refused(cli, cluster, monkeypatch):
    resize(cluster, 1)
    monkeypatch.setattr("gridproof.__version__", "0.0.1")
    result = cli(*COPIES, "--cluster", cluster.scheduler_address)
    assert result.status == 2
    assert 'has Gridproof "0.0.1"' in result.err


def test_a_machine_without_gridproof_can_load_a_job_and_say_so(cluster, monkeypatch):
    script = (
        "import pickle, sys; sys.modules['gridproof'] = None;"
        "job, *arguments = pickle.load(sys.stdin.buffer); print('loaded'); job(*arguments)"
    )
    sent = []
    monkeypatch.setattr(Client, "submit", lambda _, *job, pure: sent.append(job))
    with closing(pools.Cluster(cluster.scheduler_address)) as backend:
        backend.submit(gridproof.make_wordsearch, ["cat"])
    job = cloudpickle.dumps(*sent)
    answer = subprocess.run([sys.executable, "-c", script], input=job, capture_output=True)
    assert answer.stdout.strip() == b"loaded"
    assert b"ModuleNotFoundError" in answer.stderr
