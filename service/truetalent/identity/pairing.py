"""Two lists' men, paired one to one by name and by whatever else is known of them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from truetalent.identity.evidence import IMPOSSIBLE, SAME_NAME, Pairs, weights_of
from truetalent.identity.habits import Habits
from truetalent.identity.names import look_alike, loose_keys
from truetalent.identity.roll import Roll
from truetalent.stats.arrays import Bools, Floats, Ints

# Past this many, a name says too little to go by, and setting each against each would take too long.
MOST_NAMESAKES = 10
# A pair must outweigh every rival for either man by more than this.
_MARGIN = 1.0
# Sites add a middle initial just where a name is shared, so between rivals the spelling says little.
_SPELLED_ALIKE = 2.0


class Candidates(NamedTuple):
    """Pairs of positions, and the weight of evidence that each is one man."""

    ours: Ints
    theirs: Ints
    weights: Floats
    # The part of it that is not from their names.
    beside_names: Floats

    def take(self, which: Bools | Ints) -> "Candidates":
        return Candidates(self.ours[which], self.theirs[which], self.weights[which], self.beside_names[which])

    @property
    def ruled_out(self) -> Bools:
        """Those who would be two men even under the very same name."""
        return self.beside_names < -SAME_NAME

    @property
    def surely_two(self) -> Bools:
        """Those whom no third list can make one, as it can a man who only seemed long gone."""
        return self.beside_names < -2 * SAME_NAME

    @property
    def same_name(self) -> Bools:
        same: Bools = self.weights - self.beside_names == SAME_NAME
        return same

    @property
    def standing(self) -> Floats:
        """Against a namesake's claim, where the name itself says little."""
        standing: Floats = self.beside_names + np.where(self.same_name, _SPELLED_ALIKE, 0)
        return standing

    @property
    def need_a_look(self) -> Bools:
        """Those of one name whom nothing rules out, and those of near names with nothing against them."""
        return np.where(self.same_name, ~self.ruled_out, self.beside_names >= 0)


NO_CANDIDATES = Candidates(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0), np.empty(0))


def same_named(ours: Roll, theirs: Roll, our_free: Bools, their_free: Bools) -> tuple[Ints, Ints]:
    """Every pair of free men whose names may be one."""
    our_side: list[int] = []
    their_side: list[int] = []
    for at in np.flatnonzero(their_free).tolist() if our_free.any() else ():
        namesakes = ours.namesakes_of(theirs.spellings[at])
        if len(namesakes) <= MOST_NAMESAKES:
            our_side += namesakes
            their_side += [at] * len(namesakes)
    mine, others = np.array(our_side, np.int64), np.array(their_side, np.int64)
    return mine[our_free[mine]], others[our_free[mine]]


def weighed(ours: Roll, theirs: Roll, our_side: Ints, their_side: Ints, habits: Habits) -> Candidates:
    if not len(our_side):
        return NO_CANDIDATES
    our_names = list(map(ours.spellings.__getitem__, our_side.tolist()))
    their_names = list(map(theirs.spellings.__getitem__, their_side.tolist()))
    weights = weights_of(Pairs(ours.take(our_side), theirs.take(their_side), our_names, their_names, habits))
    total = np.sum(list(weights.values()), axis=0)
    return Candidates(our_side, their_side, total, total - weights["name"])


def one_to_one(candidates: Candidates) -> Candidates:
    """The pairs that clearly beat their rivals."""
    return candidates.take(leads_of(candidates) > 0)


def leads_of(candidates: Candidates) -> Floats:
    """By how much each pair beats its rivals, or 0. Each that does may leave the field clear for another."""
    leads, is_open = np.zeros(len(candidates.weights)), candidates.weights > 0
    # A pair is no surer than one that cleared the field for it.
    at_most = np.full(len(leads), np.inf)
    while len(at := np.flatnonzero(is_open)):
        left = candidates.take(at)
        standing = left.standing
        lead = standing - np.maximum(_best_other(left.ours, standing), _best_other(left.theirs, standing))
        clear = lead > _MARGIN
        if not clear.any():
            break
        leads[at[clear]] = np.minimum(lead, at_most[at])[clear]
        beaten_by = _least_beside(left, np.where(clear, leads[at], np.inf))
        at_most[at] = np.minimum(at_most[at], _least_beside(left, beaten_by))
        is_open[at] = ~np.isin(left.ours, left.ours[clear]) & ~np.isin(left.theirs, left.theirs[clear])
    return leads


def _least_beside(pairs: Candidates, values: Floats) -> Floats:
    """For each pair, the least value among the others that either of its men is in."""
    least: Floats = -np.maximum(_best_other(pairs.ours, -values), _best_other(pairs.theirs, -values))
    return least


def _best_other(men: Ints, weights: Floats) -> Floats:
    """For each pair, the weight of the best other pair that the same man is in."""
    order = np.lexsort((-weights, men))
    men, weights = men[order], weights[order]
    best = men.searchsorted(men)
    next_of_his = np.append(np.where(men[1:] == men[:-1], weights[1:], -np.inf), -np.inf)
    other = np.empty(len(men))
    other[order] = np.where(best == np.arange(len(men)), next_of_his, weights[best])
    return other


def alike(ours: Roll, theirs: Roll, our_free: Bools, their_free: Bools, habits: Habits) -> Candidates:
    """Pairs of free men whose names are the same, or near enough to be worth a look."""
    our_side, their_side = same_named(ours, theirs, our_free, their_free)
    pairs = set(zip(our_side.tolist(), their_side.tolist(), strict=True))
    if our_free.any() and their_free.any():
        pairs.update(_nearly_named(ours, theirs, our_free, their_free))
    our_side, their_side = np.array(sorted(pairs), np.int64).reshape(-1, 2).T
    candidates = weighed(ours, theirs, our_side, their_side, habits)
    return candidates.take(candidates.weights > IMPOSSIBLE / 2)


def _nearly_named(ours: Roll, theirs: Roll, our_free: Bools, their_free: Bools) -> Iterable[tuple[int, int]]:
    blocks = defaultdict(list)
    for at in np.flatnonzero(our_free).tolist():
        for key in loose_keys(ours.spellings[at]):
            blocks[key].append(at)
    for at in np.flatnonzero(their_free).tolist():
        name = theirs.spellings[at]
        for key in loose_keys(name):
            if len(block := blocks.get(key, ())) <= MOST_NAMESAKES:
                yield from ((mine, at) for mine in block if look_alike(ours.spellings[mine], name))
