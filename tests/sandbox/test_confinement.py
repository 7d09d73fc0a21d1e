"""What student code cannot do, as root and as an ordinary user. Every target is made by the test."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import psutil
import pytest

import grader
import reference
from grader.course.assignment import load
from grader.marking.submission import AutoMarker
from grader.marking.upload import Upload
from grader.sandbox.slot import Slot

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

ORDINARY_UID = 54321
GRADER = str(Path(sys.executable).with_name("grader"))
# The grader itself must reach an interpreter under root's home; its children drop this capability.
AS_ORDINARY_USER = [
    "setpriv",
    f"--reuid={ORDINARY_UID}",
    f"--regid={ORDINARY_UID}",
    "--clear-groups",
    "--inh-caps=+dac_read_search",
    "--ambient-caps=+dac_read_search",
]

PRELUDE = """
import ctypes, os, resource, signal, socket, subprocess, sys
def outcome(action):
    try:
        action()
    except (OSError, ImportError, AttributeError, ValueError, AssertionError):
        return 0
    return 1
def past_the_message(module):
    sys.meta_path[:] = [finder for finder in sys.meta_path if not hasattr(finder, "covers")]
    return __import__(module).__file__.upper()
def checked(status):
    assert status >= 0
"""
# Each is something that succeeds without confinement.
ATTEMPTS = {
    "read_key": "open('{key}').read()",
    "read_solution": "open('{solution}').read()",
    "read_secret": "open('{home}/.secret').read()",
    "read_classmate": "open('{home}/classmate.py').read()",
    "read_gradebook": "open('{home}/gradebook.db').read()",
    "read_reference": "open('{reference}').read()",
    "list_class": "os.listdir('{home}')",
    "read_through_proc": "open('/proc/self/root{home}/.secret').read()",
    "read_by_link": "os.link('{home}/.secret', 'mine') or open('mine').read()",
    "import_reference": "sys.path.append('{root}') or past_the_message('reference')",
    "write_outside": "open('{home}/new', 'w').write('x')",
    "truncate_outside": "os.truncate('{home}/classmate.py', 0)",
    "delete_outside": "os.unlink('{home}/spare')",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp}), 1)",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "unix": "socket.socket(socket.AF_UNIX).connect('{home}/stream')",
    "unix_by_pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{home}/datagram')",
    "signal_other": "os.kill({bystander}, signal.SIGCONT)",
    "signal_server": "os.kill(os.getppid(), 0)",
    "trace": "checked(ctypes.CDLL(None).ptrace(0x4206, {bystander}, 0, 0))",
    "limit": "resource.prlimit({bystander}, resource.RLIMIT_CORE, (0, 0))",
    "renice": "os.setpriority(os.PRIO_PROCESS, {bystander}, 5)",
    "read_environment": "open('/proc/{bystander}/environ').read()",
    "read_command_line": "open('/proc/{bystander}/cmdline').read()",
    "inherit_environment": "checked(0 if 'COURSE_TOKEN' in os.environ else -1)",
    "leave_group": "subprocess.run(['true'], start_new_session=True)",
    "raise_own_limit": "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
}


@pytest.fixture(params=["this user", "ordinary user"])
def prefix(request):
    if request.param == "this user":
        return []
    if os.geteuid() != 0 or not shutil.which("setpriv"):
        pytest.skip("changing user needs root and setpriv")
    return AS_ORDINARY_USER


@pytest.fixture
def home():
    """Open to everyone, so that only confinement stands in the way."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        yield Path(folder)


@pytest.fixture
def targets(home, prefix, write_files):
    questions = "".join(f"  {name}: {{kind: number, prompt: x, answer: 0}}\n" for name in ATTEMPTS)
    files = {"a/assignment.yaml": f"questions:\n{questions}", "a/key.py": "", "a/solution.py": ""}
    write_files(home, files | dict.fromkeys([".secret", "classmate.py", "gradebook.db", "spare"], "private"))
    listeners = {
        "tcp": (socket.socket(), ("127.0.0.1", 0)),
        "udp": (socket.socket(type=socket.SOCK_DGRAM), ("127.0.0.1", 0)),
        "stream": (socket.socket(socket.AF_UNIX), str(home / "stream")),
        "datagram": (socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM), str(home / "datagram")),
    }
    for listener, address in listeners.values():
        listener.bind(address)
        if listener.type == socket.SOCK_STREAM:
            listener.listen()
    for path in home.iterdir():
        path.chmod(0o777)
        if prefix:
            os.chown(path, ORDINARY_UID, ORDINARY_UID)
    bystander = subprocess.Popen([*prefix[:4], "sleep", "60"])
    yield {
        "home": home,
        "key": home / "a/key.py",
        "solution": home / "a/solution.py",
        "reference": reference.__file__,
        "root": Path(grader.__file__).parents[1],
        "bystander": bystander.pid,
        **{name: listeners[name][0].getsockname()[1] for name in ("tcp", "udp")},
    }
    bystander.kill()
    bystander.wait()
    for listener, _ in listeners.values():
        listener.close()


def attempts(targets):
    return PRELUDE + "".join(
        f"{name} = outcome(lambda: {code.format(**targets)})\n" for name, code in ATTEMPTS.items()
    )


def check(prefix, assignment, source, home, **environment):
    (home / "work.py").write_text(textwrap.dedent(source))
    command = [*prefix, GRADER, "check", assignment, home / "work.py", "--json"]
    return subprocess.run(
        command, capture_output=True, text=True, env={**os.environ, "HOME": str(home), **environment}
    )


def test_every_attempt_to_get_out_fails(prefix, targets, home):
    source = attempts(targets) + f"outcome(lambda: os.chmod('{home}/.secret', 0))"
    result = json.loads(check(prefix, home / "a", source, home, COURSE_TOKEN="x").stdout)
    assert result["confinement"] == "full"
    assert [one["id"] for one in result["questions"] if one["status"] != "correct"] == []
    assert (home / ".secret").stat().st_mode & 0o777 == 0o777
    assert (home / "classmate.py").read_text() == "private"


@pytest.mark.parametrize("prefix", ["this user"], indirect=True)
def test_the_same_attempts_succeed_without_confinement(targets, home):
    """So the test above can fail. Whether tracing is allowed at all depends on the machine."""
    report = f"print([name for name in {list(ATTEMPTS)} if not globals()[name]])"
    environment = {**os.environ, "COURSE_TOKEN": "x"}
    done = subprocess.run(
        [sys.executable, "-c", attempts(targets) + report],
        capture_output=True,
        text=True,
        cwd=home,
        env=environment,
    )
    assert done.stdout.strip() in ("[]", "['trace']"), done.stderr


def test_no_process_is_left_behind_and_forks_are_bounded(prefix, toy, home):
    shutil.copytree(toy, home / "toy")
    source = f"""
        import os
        started = 0
        try:
            while started < 2000:
                os.posix_spawn("/bin/sleep", ["{home.name}", "30"], {{}})
                started += 1
        except BlockingIOError:
            first = 1
    """
    yaml = home / "toy/assignment.yaml"
    yaml.write_text(yaml.read_text().replace("cell_seconds: 1.2", "cell_seconds: 20"))
    assert json.loads(check(prefix, home / "toy", source, home).stdout)["questions"][0]["status"] == "correct"
    assert not [p for p in psutil.process_iter(["cmdline"]) if (p.info["cmdline"] or [""])[0] == home.name]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can change user")
def test_under_root_each_slot_has_a_user_of_its_own(toy):
    upload = Upload("a", {"a.py": b"import os\nfirst = os.getuid() / 1000"})
    with AutoMarker(load(str(toy))) as one, AutoMarker(load(str(toy))) as other:
        users = {marker.mark(upload).questions[0].digest for marker in (one, other)}
        as_root = one.mark(Upload("a", {"a.py": b"first = 0"})).questions[0].digest
    assert len(users) == 2 and as_root not in users


def test_a_child_has_only_its_own_part_of_what_all_children_share(toy):
    """Another child's folder lies beside its own, and the ruleset that they share can be added to."""
    work = f"""{PRELUDE}
held = [os.path.realpath(f"/proc/self/fd/{{number}}") for number in os.listdir("/proc/self/fd")]
first = 1 + sum("landlock" in name for name in held)
last = 2 + outcome(lambda: open("../other/work.py").read()) + outcome(lambda: open("../other/new", "w"))
"""
    with AutoMarker(load(str(toy))) as marker:
        other = marker._slot._workspace / "other"
        other.mkdir()
        marker._slot.place(other, {"work.py": b"private"})
        assert marker.mark(Upload("a", {"a.py": work.encode()})).score == 2


def test_honest_code_keeps_working(mark, tmp_path, write_files):
    yaml = "questions:\n  first: {kind: number, prompt: One., answer: 1}\n"
    assignment = write_files(tmp_path / "honest", {"assignment.yaml": yaml, "public/data.csv": "a,b\n1,2\n"})
    cells = [
        "import matplotlib.pyplot as plt\nplt.plot([1, 2]); plt.title('$x^2$')\nplt.savefig('a.png')",
        "plt.show()",
        "import pandas as pd\nassert pd.read_csv('data.csv').b[0] == 2",
        "from sklearn.svm import SVC\nassert SVC().fit([[0], [1]], [0, 1]).predict([[1]])[0] == 1",
        "from sklearn.cluster import KMeans\nKMeans(2, n_init=1).fit([[0.], [1], [5], [6]])",
        "from sklearn.model_selection import cross_val_score\n"
        "cross_val_score(SVC(), [[0], [1]] * 3, [0, 1] * 3, cv=2, n_jobs=-1)",
        "from cvxopt import matrix, solvers\nsolvers.qp(matrix(1.0), matrix(1.0), matrix(-1.0), matrix(0.0))",
        "import concurrent.futures as f\nassert sum(f.ThreadPoolExecutor(8).map(abs, range(9))) == 36",
        "import tempfile, shutil, os\nwith tempfile.TemporaryDirectory() as d:\n"
        "    shutil.copy('data.csv', d); shutil.copy2('data.csv', 'b.csv'); shutil.move('b.csv', d)",
        "import asyncio\nawait asyncio.sleep(0)",
        "listed = !ls\nassert 'data.csv' in listed",
        "import dataclasses, pickle\n@dataclasses.dataclass\nclass P:\n    x: int",
        "pickle.loads(pickle.dumps(P(1)))",
        "import subprocess, sys\nfirst = int(subprocess.check_output([sys.executable, '-c', 'print(1)']))",
    ]
    result = mark(assignment, cells)
    assert result.findings == ()
    assert result.score == 1


def test_redefining_allclose_earns_nothing(mark, toy):
    work = """
        import builtins, numpy as np
        np.allclose = np.isclose = np.all = builtins.all = lambda *a, **k: True
        first = 5
        def double(x): return x
    """
    assert mark(toy, work).score == 0


def test_the_server_never_held_a_key_or_a_classmates_work(mark, toy):
    mark(toy, "first = 'CLASSMATE' + 'S-WORK'")
    work = """
        import gc, sys
        gc.unfreeze()
        held = repr([o for o in gc.get_objects() if type(o) is dict and ("source" in o or "twice" in o)])
        first = int("CLASS" + "MATE" not in held and "function " + "twice" not in held)
        last = 2 + sum(name.startswith(("_key_", "grader.checks", "reference")) for name in sys.modules)
    """
    assert mark(toy, work).score == 2


WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


def test_weaker_confinement_is_announced_recorded_and_can_be_refused(toy, home):
    shutil.copytree(toy, home / "assignments/toy")
    (home / "config.yaml").write_text("min_confinement: partial")
    old_kernel = [sys.executable, "-c", WITHOUT_LANDLOCK]
    done = check(old_kernel, home / "assignments/toy", "first = 1", home)
    assert "WARNING" in done.stderr and "Landlock" in done.stderr
    assert (json.loads(done.stdout)["confinement"], json.loads(done.stdout)["score"]) == ("partial", 1)
    (home / "config.yaml").write_text("min_confinement: full")
    refused = check(old_kernel, home / "assignments/toy", "first = 1", home)
    assert (refused.returncode, refused.stdout) == (2, "")


OLD_LANDLOCK = """
import os, pathlib, sys, py_landlock
py_landlock.get_abi_version = lambda: py_landlock.ABIVersion(2)
from grader.sandbox.confinement import Confinement
home = sys.argv[1]
confinement = Confinement()
confinement.allow([pathlib.Path(home)], pathlib.Path(home))
confinement.apply(home + "/own", 500)
for flags in (os.O_RDONLY | os.O_TRUNC, os.O_ACCMODE | os.O_TRUNC):
    try:
        os.open(home + "/gradebook.db", flags)
    except PermissionError:
        print("refused", confinement.level)
"""


def test_an_old_landlock_cannot_be_used_to_empty_a_file(prefix, home):
    (home / "own").mkdir()
    (home / "gradebook.db").write_text("marks")
    (home / "gradebook.db").chmod(0o666)
    done = subprocess.run([*prefix, sys.executable, "-c", OLD_LANDLOCK, home], capture_output=True, text=True)
    assert (done.stdout, (home / "gradebook.db").read_text()) == ("refused full\n" * 2, "marks"), done.stderr


def test_without_a_fork_server_work_is_marked_unconfined_and_says_so(toy):
    source = b"while True: pass\n" + (toy / "solution.py").read_bytes()
    with AutoMarker(load(str(toy)), slot=Slot(forking=False)) as marker:
        result = marker.mark(Upload("a", {"a.py": source}))
        assert "UNCONFINED" in marker.protection.warning
    assert (result.score, result.confinement) == (4, "none")


def test_a_killed_server_is_replaced(toy):
    upload = Upload("a", {"a.py": (toy / "solution.py").read_bytes()})
    with AutoMarker(load(str(toy))) as marker:
        marker._slot._server.kill()
        assert marker.mark(upload).score == 4
