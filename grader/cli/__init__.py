"""The `grader` command. Commands import what they need when they run, so that `--help` is quick."""

from __future__ import annotations

import gc
import os
import signal
import sys


def _run() -> None:
    from grader.cli import checking
    from grader.model import UsageError

    try:
        if sys.argv[1:2] == ["check"]:
            sys.exit(checking.command(sys.argv[2:]))
        _staff_command()
    except ModuleNotFoundError as error:
        if not _is_students_edition():
            raise
        if error.name != "typer":
            _refuse(f"This is the students' edition, without {error.name}.")
        if sys.argv[1:] in ([], ["--help"], ["-h"]):
            checking.command(["--help"])
        _refuse("This is the students' edition. Its one command is `grader check`.")
    except UsageError as error:
        _refuse(str(error))
    except OSError as error:
        _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _refuse(reason: str) -> None:
    print(f"grader: {reason}", file=sys.stderr)
    sys.exit(2)


def _is_students_edition() -> bool:
    import importlib.metadata

    return any(importlib.metadata.distributions(name="marginalia-student"))


def _staff_command() -> None:
    import typer

    from grader.cli import authoring, checking, classes, demo

    app = typer.Typer(
        help="Marginalia grades mathematical homework: numbers, tables, functions and proofs.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.command("check", help=checking.SUMMARY)(lambda: None)  # only to be listed
    for commands in (demo, classes, authoring):
        commands.register(app)
    app(prog_name="grader")


def main() -> None:
    # The matrices are small, and each core has a worker of its own.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    gc.set_threshold(100_000)  # importing makes many objects and no garbage
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        _run()
    except BaseException as error:
        if not _comes_of_ctrl_c(error):
            raise
        sys.exit(130)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # nothing is left to stop
        gc.freeze()  # or leaving would walk through them all


def _comes_of_ctrl_c(error: BaseException | None) -> bool:
    """A library that is interrupted while it is imported may raise something else."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _comes_of_ctrl_c(error.__cause__ or error.__context__)
    )
