"""The array types. Throughout the library a point is a row of X."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]


def numbered(mask: Mask) -> frozenset[int]:
    """The points at which the mask holds, numbered from 1."""
    return frozenset(int(i) + 1 for i in np.flatnonzero(mask))
