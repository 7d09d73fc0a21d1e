"""A confined child that parses one ordinary submission after another, and runs none.

A fresh child pays three times as much to parse, in copying its server's pages. This one only ever says yes:
whatever is large, slow or refused is read again in the submission's own child, which decides.
"""

from __future__ import annotations

import contextlib
from collections.abc import Mapping

from grader.intake.selection import Selection, may_be_code
from grader.model import Json
from grader.sandbox.connection import Connection
from grader.sandbox.slot import SandboxError, Slot
from grader.settings import Limits

_MOST_BYTES = 2**20
_SHARE_OF_TIME = 1 / 100
_OWN_SERVER = (("grader.intake.selection",),)  # a server has one child at a time


def quick_selection(
    slot: Slot, files: Mapping[str, bytes], request: Json, limits: Limits
) -> Selection | None:
    code = {name: data for name, data in files.items() if may_be_code(name)}
    if not slot.serves_many or sum(map(len, code.values())) > _MOST_BYTES:
        return None
    contents = {name: data.decode("latin-1") for name, data in code.items()}
    with contextlib.suppress(SandboxError):
        if not isinstance(slot.resident, Connection):
            slot.resident = Connection(slot.start({}, limits.memory_mb, _OWN_SERVER), limits)
        message = {"select": {**request, "contents": contents}}
        match slot.resident.ask(message, limits.submission_seconds * _SHARE_OF_TIME):
            case {"selection": selection}:
                return Selection.from_json(selection)
            case {"refused": _}:
                return None
    slot.evict()
    return None
