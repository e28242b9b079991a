"""Names for the array types, and the functions that go with an array."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

_BUFFER = 512


class Namespace:
    """The functions that the filter takes from its arrays' own library, typed as numpy has them."""

    sin, cos, asin, tanh, exp, log, log1p = np.sin, np.cos, np.asin, np.tanh, np.exp, np.log, np.log1p
    sqrt, square, minimum, maximum, linalg = np.sqrt, np.square, np.minimum, np.maximum, np.linalg
    concat: Callable[..., Floats]
    stack: Callable[..., Floats]
    einsum: Callable[..., Floats]


_NUMPY = cast(Namespace, np)


@contextmanager
def short_buffers() -> Iterator[None]:
    """numpy copies rows that are shorter than its buffer to broadcast them, which only slows a league's."""
    # It restores the size, which is each thread's own.
    with np.errstate():
        np.setbufsize(_BUFFER)
        yield


def namespace(array: Floats) -> Namespace:
    """numpy; or jax, while constants are derived by differentiating the filter."""
    return _NUMPY if type(array) is np.ndarray else cast(Namespace, array.__array_namespace__())
