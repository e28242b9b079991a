"""Counts that end no plate appearance but follow from those that do, as outs and runs.

Each is a rate times trials that are derived from the rest of the line. A stat takes each as one more ending.
"""

from typing import NamedTuple

from truetalent.sides.side import Side
from truetalent.stats.arrays import Floats, namespace


class Following(NamedTuple):
    # Shape (counts, n): how many come for each plate appearance, and at what rate of their trials.
    expected: Floats
    rates: Floats
    # Shape (counts, endings, n): what each ending adds to each, for a player like him.
    by_ending: Floats


def following(side: Side, chance: Floats, rates: Floats) -> Following:
    """`chance` is each ending's, and `rates` has a row for each of `side.following`."""
    xp, endings = namespace(chance), side.endings
    line = dict(zip(endings.counts, endings.table.T @ chance, strict=True))
    zeros = 0.0 * chance[0]
    added = (side.derived[link.trials[0]].added_by(line) for link in side.following)
    by_count = xp.stack([xp.stack([zeros + each.get(name, 0.0) for name in line]) for each in added])
    by_ending = endings.table @ by_count * rates[:, None]
    return Following((by_ending * chance).sum(axis=1), rates, by_ending)


def folded(influence: Floats, after: Following) -> tuple[Floats, Floats, Floats]:
    """From each ending's and each count's influence on some stats, of shape (stats, both, n).

    The endings' influence, with all that follows from them; the counts' pull; and the luck that they add.
    """
    xp, endings = namespace(influence), after.by_ending.shape[1]
    direct, own = influence[:, :endings], influence[:, endings:]
    pull = own * after.expected
    luck = (pull * own * xp.maximum(1.0 - after.rates, 0.0)).sum(axis=1)
    return direct + (own[:, :, None] * after.by_ending).sum(axis=1), pull, luck
