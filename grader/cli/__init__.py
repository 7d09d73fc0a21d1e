"""The `grader` command. Commands import what they need when they run, so that `--help` is quick."""

from __future__ import annotations

import gc
import os
import signal
import sys


def _run() -> None:
    import typer

    from grader.cli import authoring, checking, classes
    from grader.model import UsageError

    app = typer.Typer(
        help="Marginalia grades mathematical homework: numbers, tables, functions and proofs.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for commands in (checking, classes, authoring):
        commands.register(app)
    try:
        app(prog_name="grader")
    except (UsageError, OSError) as error:
        reason = (
            f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        )
        print(f"grader: {reason}", file=sys.stderr)
        sys.exit(2)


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
