"""Makes unseeded randomness the same in every run, so that equal work gets equal marks."""

from __future__ import annotations

import os
import random
import sys
from typing import Any

import numpy.random

_entropy = random.Random(0)


def tame() -> None:
    """Whatever would seed itself from the system draws from one fixed stream instead."""
    seed = random.Random.seed

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, _entropy.getrandbits(64) if a is None else a, version)

    random.Random.seed = seeded  # type: ignore[method-assign]
    random.seed = vars(random)["_inst"].seed
    vars(numpy.random.bit_generator)["randbits"] = _entropy.getrandbits


def restart() -> None:
    """In a new child: every generator starts over, whatever its server has drawn."""
    _entropy.seed(0)
    random.seed(0)
    numpy.random.seed(0)
    if sympy_random := sys.modules.get("sympy.core.random"):
        sympy_random.seed(0)
    if hasattr(os, "register_at_fork"):  # each worker of a pool gets a stream of its own
        os.register_at_fork(after_in_child=random.seed, after_in_parent=lambda: _entropy.getrandbits(64))
