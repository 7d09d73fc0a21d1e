"""What a notebook expects around it: IPython's magics, `display`, and the handout's `check`."""

from __future__ import annotations

import builtins
import contextlib
import functools
import os
import re
import runpy
import shlex
import signal
import subprocess
import sys
import types
from collections.abc import Iterator
from typing import Any

from grader.sandbox.stand_ins import nothing

# The first file's module in every run: the shell is built around it before the fork.
MODULE = types.ModuleType("__main__")
_inhabited = MODULE
_unseen: list[bool] = []

_INSTALLER = re.compile(r"\b(pip3?|conda|mamba|uv|apt|apt-get)\b.*\b(install|uninstall|add)\b")
_IGNORED_MAGICS = (
    "matplotlib",
    "pip",
    "conda",
    "mamba",
    "uv",
    "load_ext",
    "reload_ext",
    "autoreload",
    "config",
    "pdb",
    "debug",
)
_PYLAB = """
import numpy, matplotlib, numpy as np, matplotlib.pyplot as plt
from matplotlib import mlab, pylab, pyplot
from IPython.core.pylabtools import figsize, getfigs
from pylab import *
from numpy import *
"""
# Signals that the grader takes for someone else's doing.
_FROM_OUTSIDE = {getattr(signal, name, None) for name in ("SIGKILL", "SIGTERM", "SIGHUP", "SIGINT")}


def _system(command: str) -> list[str]:
    """`!command`, through pipes: IPython's own needs a terminal, which confined code cannot open."""
    if _INSTALLER.search(command):
        print("(Nothing is installed while grading.)")
        return []
    done = subprocess.run(command, shell=True, capture_output=True, text=True, errors="replace")
    return (done.stdout + done.stderr).splitlines()


def _pylab(options: str = "") -> None:
    exec(_PYLAB.partition("from pylab")[0] if "--no-import-all" in options else _PYLAB, vars(_inhabited))


def _run(line: str) -> None:
    """IPython's own prints an error and goes on, which would hide why a name is undefined."""
    words = shlex.split(line.replace("\\", "/"))
    file = next(word for word in words if not word.startswith("-"))
    if file.endswith((".ipynb", ".ipy")):
        open(file).close()
        shell().safe_execfile_ipy(file, raise_exceptions=True)
        return
    with open(file if os.path.splitext(file)[1] else f"{file}.py") as found:
        path = os.path.abspath(found.name)
    defined = runpy.run_path(path, dict(vars(_inhabited)) if "-i" in words else None, "__main__")
    vars(_inhabited).update({name: value for name, value in defined.items() if not name.startswith("__")})


@functools.cache
def shell() -> Any:
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    config = Config({"HistoryManager": {"enabled": False}, "InteractiveShell": {"colors": "nocolor"}})
    main = sys.modules["__main__"]
    module, name = _inhabited, _inhabited.__name__
    built: Any = InteractiveShell.instance(config=config, user_module=module)
    sys.modules["__main__"], module.__name__ = main, name
    vars(module).update(exit=sys.exit, quit=sys.exit)  # in a shell they only set a flag
    if getattr(vars(module).get("open"), "__wrapped__", None):  # IPython's own would not find moved files
        del vars(module)["open"]
    built.getoutput = lambda command, **_: _system(built.var_expand(command, depth=1))
    built.system = lambda command: print(*built.getoutput(command), sep="\n")
    publish = built.display_pub.publish
    built.display_pub.publish = lambda *data, **options: None if _unseen else publish(*data, **options)
    timeit = built.find_line_magic("timeit")

    @functools.wraps(timeit)
    def once(line: str, **keywords: Any) -> Any:
        return timeit("-n1 -r1 " + re.sub(r"(?<!\S)-[nr] ?\d+", "", line), **keywords)

    own = {**dict.fromkeys(_IGNORED_MAGICS, nothing), "pylab": _pylab, "run": _run, "timeit": once}
    built.magics_manager.magics["line"].update(own)
    return built


def _display(*objects: object, **options: Any) -> Any:
    from IPython.display import display

    shell()
    return display(*objects, **options)  # type: ignore[no-untyped-call]


@contextlib.contextmanager
def unseen() -> Iterator[None]:
    """In Jupyter, what `display` shows is no part of what is printed."""
    _unseen.append(True)
    try:
        yield
    finally:
        _unseen.pop()


def _no_input(prompt: object = "") -> str:
    raise EOFError("input() cannot be used: nobody is at the keyboard while your work is marked")


def _own_deaths_are_exits() -> None:
    """Colab's way to restart is to kill the kernel, which must not pass for a kill from outside."""
    send = os.kill

    def kill(pid: int, number: int, /) -> None:
        if pid == os.getpid() and number in _FROM_OUTSIDE:
            os._exit(128 + number)
        send(pid, number)

    vars(os)["kill"] = kill
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def furnish(uses_ipython: bool) -> None:
    """Make this process look like the student's own."""
    if uses_ipython:
        shell()
    # A script's exit() closes standard input.
    vars(builtins).update(get_ipython=shell, display=_display, input=_no_input, exit=sys.exit, quit=sys.exit)
    vars(sys.modules["grader"]).update(self_check=lambda *_, **__: nothing)
    vars(builtins).setdefault("check", nothing)
    _own_deaths_are_exits()


def inhabit(module: types.ModuleType) -> None:
    """From now on this is the main module, and the one that magics work on."""
    global _inhabited
    sys.modules[module.__name__] = sys.modules["__main__"] = module
    sys.argv[:] = [module.__file__ or ""]
    if module is not _inhabited and shell.cache_info().currsize:
        shell().user_module, shell().user_ns = module, vars(module)
    _inhabited = module
