"""A real scheduler and real workers, on loopback."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import grader

BIN = Path(sys.executable).parent
WITHOUT_LANDLOCK = (
    "import errno, os, sys, pyseccomp as s; f = s.SyscallFilter(s.ALLOW);"
    "f.add_rule(s.ERRNO(errno.ENOSYS), 444); f.load(); os.execv(sys.argv[1], sys.argv[1:])"
)


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and a function that starts a worker and waits until it has joined."""
    workers = []
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, protocol="tcp://") as local,
        Client(local) as client,
    ):

        def start(count, prefix=(), **environment):
            options = ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--host", "127.0.0.1"]
            command = [*prefix, BIN / "dask", "worker", local.scheduler_address, *options]
            for _ in range(count):
                env = {**os.environ, "TMPDIR": str(tmp_path), **environment}
                workers.append(subprocess.Popen(command, cwd=tmp_path, env=env, stderr=subprocess.DEVNULL))
            client.wait_for_workers(count, timeout=120)
            return workers

        yield local.scheduler_address, start
        for worker in workers:
            worker.kill()
            worker.wait()


def test_results_equal_a_local_runs_though_a_worker_is_killed_midway(
    cli, cluster, toy, tmp_path, write_files
):
    address, start = cluster
    work = "import time; time.sleep(0.05)\nfirst = open('data.csv').read()[0]\ndef double(x): return {} * x"
    folder = write_files(tmp_path / "class", {f"s{n}.py": work.format(n % 3) for n in range(60)})
    victim, _ = start(2)
    command = [BIN / "grader", "grade", toy, folder, "--out", tmp_path / "far", "--scheduler", address]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
        while len(list(tmp_path.glob("marginalia-*/tmp*/data.csv"))) < 2:  # both are running a submission
            assert run.poll() is None
            time.sleep(0.01)
        victim.kill()
    assert run.returncode == 0
    assert cli("grade", toy, folder, "--out", tmp_path / "near").returncode == 0
    far, near = (
        {path.name: json.loads(path.read_text()) for path in (tmp_path / out / "results").iterdir()}
        for out in ("far", "near")
    )
    assert far == near
    assert sorted({result["score"] for result in far.values()}) == [1, 2] and len(far) == 60


def test_a_worker_with_other_code_is_refused(cli, cluster, toy, tmp_path):
    address, start = cluster
    other = shutil.copytree(Path(grader.__file__).parent, tmp_path / "other/grader")
    (other / "model.py").write_text((other / "model.py").read_text() + "\n# changed\n")
    start(1, PYTHONPATH=str(other.parent))
    done = cli("grade", toy, toy / "solution.py", "--out", tmp_path / "out", "--scheduler", address)
    assert (done.returncode, "another version" in done.stderr) == (2, True), done.stderr


def test_a_worker_with_weaker_confinement_is_refused(cli, cluster, toy, tmp_path):
    address, start = cluster
    start(1, prefix=[sys.executable, "-c", WITHOUT_LANDLOCK])
    done = cli("grade", toy, toy / "solution.py", "--out", tmp_path / "out", "--scheduler", address)
    assert (done.returncode, "lacks Landlock" in done.stderr) == (2, True), done.stderr
