"""Where each of many distribution functions reaches a share, found in few evaluations."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np

from truetalent.stats.arrays import Floats, Ints

# After so many guesses by the secant, which a flat stretch can stall, every second one halves the range.
_SECANTS = 4
# Chances are held this far inside 0 and 1, where a normal's deviate is finite.
_EDGE = 1e-15


class Crossing(NamedTuple):
    """The last whole number that is under the share, the chance there, and the chance at the next."""

    under: Floats
    at_under: Floats
    at_next: Floats


def deviates(chances: Floats) -> Floats:
    # Imported here, since it would add a third to the time of a command that asks for no total.
    from scipy.special import ndtri

    found: Floats = ndtri(np.minimum(np.maximum(chances, _EDGE), 1.0 - _EDGE))
    return found


def crossing(
    below: Callable[[Floats, Ints], Floats], share: Floats, last: Floats, mean: Floats, sd: Floats
) -> Crossing:
    """`below(points, which)` evaluates some of the functions. Each is taken as 0 at 0 and as 1 at `last`.

    On the scale of a normal's deviates they are nearly straight. `mean` and `sd` only guide the guesses.
    """
    under, at_under = np.zeros((2, len(last)))
    over, at_over = last.copy(), np.ones(len(last))
    target, point, deviate, run = deviates(share), mean.copy(), np.zeros(len(last)), sd.copy()
    for tries in count():
        if not len(which := np.flatnonzero(over - under > 1)):
            break
        low, high, before, was = under[which], over[which], point[which], deviate[which]
        is_halving = tries >= _SECANTS and tries % 2 == 0
        guess = (low + high) / 2 if is_halving else before + (target[which] - was) * run[which]
        point[which] = guess = np.fmin(np.fmax(np.rint(guess), low + 1), high - 1)
        chance = below(guess, which)
        deviate[which] = found = deviates(chance)
        if tries:
            run[which] = abs(guess - before) / (abs(found - was) + 1e-9)
        is_under = chance < share[which]
        for ends, chances, moves in (under, at_under, is_under), (over, at_over, ~is_under):
            ends[which[moves]], chances[which[moves]] = guess[moves], chance[moves]
    return Crossing(under, at_under, at_over)
