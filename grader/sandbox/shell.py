"""What a notebook expects around it: IPython's magics, `display`, Colab, and the handout's `check`."""

from __future__ import annotations

import builtins
import functools
import re
import subprocess
import sys
import types
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from typing import Any

# One module for every run: the shell is built around it before the fork.
MODULE = types.ModuleType("__main__")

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
)


def _nothing(*_: object, **__: object) -> None:
    return None


def _system(command: str) -> list[str]:
    """`!command`, through pipes: IPython's own needs a terminal, which confined code cannot open."""
    if _INSTALLER.search(command):
        print("(Nothing is installed while grading.)")
        return []
    done = subprocess.run(command, shell=True, capture_output=True, text=True, errors="replace")
    return (done.stdout + done.stderr).splitlines()


@functools.cache
def shell() -> Any:
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    config = Config({"HistoryManager": {"enabled": False}, "InteractiveShell": {"colors": "nocolor"}})
    main = sys.modules["__main__"]
    name = MODULE.__name__
    built: Any = InteractiveShell.instance(config=config, user_module=MODULE)
    sys.modules["__main__"], MODULE.__name__ = main, name
    built.getoutput = lambda command, **_: _system(built.var_expand(command, depth=1))
    built.system = lambda command: print(*built.getoutput(command), sep="\n")
    built.magics_manager.magics["line"].update(dict.fromkeys(_IGNORED_MAGICS, _nothing))
    built.magics_manager.register_alias("timeit", "time")
    return built


def _no_input(prompt: object = "") -> str:
    raise EOFError("input() cannot be used: nobody is at the keyboard while your work is marked")


class _Forbidden:
    """Gives a forbidden import its own message. Confinement, not this, is what keeps files unread."""

    def __init__(self, modules: Sequence[str]) -> None:
        self._prefixes = tuple(f"{module}." for module in modules)

    def covers(self, name: str) -> bool:
        return f"{name}.".startswith(self._prefixes)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if self.covers(name):
            raise ImportError(f"{name} may not be imported in this assignment", name=name)
        return None


def _stand_in(name: str, **members: object) -> types.ModuleType:
    module = sys.modules[name] = types.ModuleType(name)
    vars(module).update(members, __path__=[])
    return module


def _imitate_colab() -> None:
    members = {
        "drive": ("mount", "flush_and_unmount"),
        "files": ("download", "view"),
        "output": ("clear", "enable_custom_widget_manager"),
        "auth": ("authenticate_user",),
        "patches": ("cv2_imshow",),
    }
    parts = {
        part: _stand_in(f"google.colab.{part}", **dict.fromkeys(names, _nothing))
        for part, names in members.items()
    }
    vars(parts["files"])["upload"] = dict
    google = sys.modules.get("google") or _stand_in("google")
    vars(google)["colab"] = _stand_in("google.colab", **parts)


def furnish(module_name: str, file: str, forbidden: Sequence[str], colab: bool) -> dict[str, Any]:
    """Make this process look like the student's own, and return the namespace for their code."""
    MODULE.__name__ = module_name
    MODULE.__file__ = file
    sys.modules[module_name] = sys.modules["__main__"] = MODULE
    sys.argv[:] = [file]
    vars(builtins).update(get_ipython=shell, display=print, input=_no_input)
    # exit() in a shell only sets a flag, and a script's closes standard input.
    vars(MODULE).update(exit=sys.exit, quit=sys.exit)
    vars(sys.modules["grader"]).update(self_check=lambda *_, **__: _nothing)
    vars(builtins).setdefault("check", _nothing)
    if colab:
        _imitate_colab()
    guard = _Forbidden(forbidden)
    # Only if need be: to look at every module is to copy the server's memory that holds it.
    loaded = any(module in sys.modules for module in forbidden)
    for name in [name for name in sys.modules if guard.covers(name)] if loaded else ():
        package, _, last = name.rpartition(".")
        del sys.modules[name]
        if package in sys.modules:
            vars(sys.modules[package]).pop(last, None)
    sys.meta_path.insert(0, guard)
    return vars(MODULE)
