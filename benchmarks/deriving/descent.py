"""Adam descends the loss from round numbers, a case at a time, with a ridge that pulls toward the start."""

from collections.abc import Sequence

import jax
import numpy as np
import optax
from jax.flatten_util import ravel_pytree

from benchmarks.deriving.cases import Case
from benchmarks.deriving.loss import Loss
from benchmarks.deriving.parameters import Parameters, Size, as_numpy
from truetalent.models.filter.constants import Constants

_FIRST_RATE, _LAST_RATE = 0.023, 0.003


class Descent:
    """Its gradient is compiled once for each shape of case, and then serves any size and ridge."""

    def __init__(self, parameters: Parameters, loss: Loss) -> None:
        self._parameters = parameters
        self._start, self._unravel = ravel_pytree(
            {name: np.zeros(shape, np.float32) for name, shape in parameters.shapes().items()}
        )

        def total(numbers: jax.Array, case: Case) -> tuple[jax.Array, jax.Array]:
            parts = loss(parameters.constants(self._unravel(numbers)), case)
            return sum(parts.values()), parts["talent"]

        self._gradient = jax.jit(jax.grad(total, has_aux=True))

    def count(self, size: Size) -> int:
        return int(self._mask(size).sum())

    def derived(
        self, cases: Sequence[Case], spread: np.ndarray, size: Size, ridge: float, steps: int
    ) -> jax.Array:
        """`spread` is where talent's covariance starts."""
        adam = optax.adam(optax.polynomial_schedule(_FIRST_RATE, _LAST_RATE, 2, steps), b1=0.95, b2=0.998)
        mask = self._mask(size)
        numbers = start = mask * ravel_pytree(self._parameters.with_spread(spread))[0]

        @jax.jit
        def moved(numbers, state, usual, slope):
            slope = mask * (jax.numpy.nan_to_num(slope) + 2 * ridge * (numbers - start))
            size = optax.tree.norm(slope)
            # A rare case with a huge gradient would throw the constants far, and freeze them there.
            held = jax.numpy.minimum(size, 3 * usual)
            change, state = adam.update(slope * held / size, state)
            return numbers + change, state, usual + 0.02 * (held - usual)

        state, usual, averaged = adam.init(numbers), 10.0, np.zeros(len(numbers))
        random = np.random.default_rng(0)
        order = np.concatenate([random.permutation(len(cases)) for _ in range(1 + steps // len(cases))])
        for step, at in enumerate(order[:steps], start=1):
            numbers, state, usual = moved(numbers, state, usual, self._gradient(numbers, cases[at])[0])
            # The mean of the last half of the path, in which the noise of single cases cancels.
            averaged += (np.asarray(numbers) - averaged) / max(step - steps // 2, 1)
        return jax.numpy.asarray(averaged)

    def score(self, numbers: jax.Array, cases: Sequence[Case]) -> float:
        """The mean talent error, luck included."""
        return float(np.mean([self._gradient(numbers, case)[1] for case in cases]))

    def constants(self, numbers: jax.Array) -> Constants:
        return as_numpy(self._parameters.constants(self._unravel(numbers)))

    def _mask(self, size: Size) -> jax.Array:
        return ravel_pytree(self._parameters.masks(size))[0]
