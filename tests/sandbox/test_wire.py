import contextlib
import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.sandbox import wire
from grader.sandbox.connection import read_reply

LEAVES = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text("abλ<'\\")
TAGS = st.sampled_from(
    [
        "array",
        "tuple",
        "set",
        "dict",
        "fraction",
        "frame",
        "series",
        "opaque",
        "complex",
        "value",
        "failure",
        "kind",
    ]
)


@given(
    st.recursive(
        LEAVES | st.fractions(), lambda x: st.lists(x) | st.tuples(x, x) | st.dictionaries(st.text(), x)
    )
)
def test_plain_data_crosses_unchanged(value):
    if "\\x00" not in repr(value):
        assert wire.decode(json.loads(json.dumps(wire.encode(value)))) == value


@given(
    st.recursive(
        LEAVES | st.just("f"), lambda x: st.lists(x, max_size=3) | st.dictionaries(TAGS, x, max_size=1)
    )
)
def test_forged_data_is_plain_or_garbled(data):
    with contextlib.suppress(wire.Garbled):
        assert read_reply({"value": data, "failure": data, "output": data}, 100).output is not None


def test_arrays_keep_their_shape_and_kind():
    for array in (np.arange(6).reshape(2, 3).T, np.array([True]), np.float32([[0.5]]), np.array(2.0)):
        back = wire.decode(wire.encode(array))
        assert (back.shape, back.dtype.kind, back.tolist()) == (array.shape, array.dtype.kind, array.tolist())
    assert wire.decode(wire.encode(np.array([Fraction(1, 3)]))) == [Fraction(1, 3)]


@pytest.mark.parametrize(
    "forged", [{"array": ["f", [10**6, 10**6, 0], ""]}, {"array": ["O", [1], "AAAAAAAAAAA="]}]
)
def test_an_array_cannot_smuggle_objects_or_size(forged):
    with pytest.raises(wire.Garbled):
        wire.decode(forged)
