"""Several lists joined into one set of men: as the user says, then by ids, and then by names.

Each list is paired with the first by itself, so their order doesn't matter, and a further list takes a link
away only where the two can't both hold and its own is at least as sure.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from truetalent.identity import pairing
from truetalent.identity.clusters import NO_LINKS, Clusters, Links, all_of
from truetalent.identity.evidence import weight_of_overlap
from truetalent.identity.habits import Habits, age_gaps, habits_of
from truetalent.identity.pairing import Candidates
from truetalent.identity.roll import Roll, is_given, no_words
from truetalent.identity.systems import with_systems
from truetalent.stats.arrays import Bools, Floats, Ints

# A list's place among the lists, and a man's in that list.
Record = tuple[int, int]
# A list that holds both of two namesakes is the better judge between them.
_BESIDE_HIS_RIVAL = 1.5


@dataclass(frozen=True)
class Joined:
    rolls: Sequence[Roll]
    clusters: Clusters
    # As they stood before any name was looked at.
    by_ids: Clusters
    # Records that have been shown to be two men's.
    apart: Links = NO_LINKS

    @cached_property
    def _starts(self) -> Ints:
        return np.cumsum([0, *map(len, self.rolls)])

    def men(self, place: int) -> Ints:
        """A number for each man of a list. Those of the first list have their positions in it."""
        return self.clusters.man[self._starts[place] : self._starts[place + 1]]

    def found_by_id(self, place: int) -> Bools:
        """Which men of a list were found in the first without their names."""
        return self.by_ids.man[self._starts[place] : self._starts[place + 1]] < len(self.rolls[0])

    def alike(self, place: int) -> Candidates:
        """Those of the first list and this one who are alike in name, and have no partner in the other."""
        our_free, their_free = self._free(0, place)
        if not (our_free.any() and their_free.any()):
            return pairing.NO_CANDIDATES
        habits = self._habits(0, place, *self._partners(0, place))
        pairs = pairing.alike(self.rolls[0], self.rolls[place], our_free, their_free, habits)
        return pairs.take(~self.clusters.have_other_ids(self._links(0, place, pairs)))

    def with_names_paired(self, places: Iterable[tuple[int, int]]) -> "Joined":
        links, apart = [], [self.apart]
        for ours, theirs in places:
            candidates = self._candidates(ours, theirs)
            links.append(self._links_made(ours, theirs, candidates))
            apart.append(self._links(ours, theirs, candidates.take(candidates.surely_two)))
        known_apart = all_of(apart)
        return replace(self, clusters=self.clusters.linked(all_of(links), known_apart), apart=known_apart)

    @cached_property
    def _first_seasons(self) -> Floats:
        """For each record, the first season of his man in any list."""
        own, first = (
            np.concatenate([roll.first_season for roll in self.rolls]),
            np.full(self._starts[-1], np.nan),
        )
        # A register has no seasons, and says so with an endless span.
        np.fmin.at(first, self.clusters.man, np.where(np.isinf(own), np.nan, own))
        earliest: Floats = np.fmin(own, first[self.clusters.man])
        return earliest

    def _careers(self, place: int) -> Roll:
        return self.rolls[place].since(self._first_seasons[self._starts[place] : self._starts[place + 1]])

    def _links(self, ours: int, theirs: int, pairs: Candidates) -> Links:
        return Links(pairs.ours + self._starts[ours], pairs.theirs + self._starts[theirs], pairs.weights)

    def _links_made(self, ours: int, theirs: int, candidates: Candidates) -> Links:
        """Each is as sure as its lead over any rival, and over his not being in that list at all."""
        leads = pairing.leads_of(candidates)
        if not leads.any():
            return NO_LINKS
        pairs = candidates.take(leads > 0)
        shared = len(self._partners(ours, theirs)[0]) + len(pairs.ours)
        overlap = weight_of_overlap(shared, len(self.rolls[ours]), len(self.rolls[theirs]))
        sureness = np.minimum(leads[leads > 0] + _BESIDE_HIS_RIVAL, pairs.standing + overlap)
        return self._links(ours, theirs, pairs)._replace(weights=sureness)

    def _free(self, ours: int, theirs: int) -> tuple[Bools, Bools]:
        our_men, their_men = self.men(ours), self.men(theirs)
        our_free, their_free = ~np.isin(our_men, their_men), ~np.isin(their_men, our_men)
        if ours == 0:
            return our_free, their_free
        # A name that could not be settled against the first list is not settled by way of another.
        return our_free & (our_men >= len(self.rolls[0])), their_free & (their_men >= len(self.rolls[0]))

    def _partners(self, ours: int, theirs: int) -> tuple[Ints, Ints]:
        _, our_side, their_side = np.intersect1d(self.men(ours), self.men(theirs), True, True)
        return our_side, their_side

    def _habits(self, ours: int, theirs: int, our_side: Ints, their_side: Ints) -> Habits:
        return habits_of(self.rolls[ours].take(our_side), self.rolls[theirs].take(their_side))

    def _candidates(self, ours: int, theirs: int) -> Candidates:
        our_roll, their_roll = self.rolls[ours], self.rolls[theirs]
        our_side, their_side = pairing.same_named(our_roll, their_roll, *self._free(ours, theirs))
        if not len(our_side):
            return pairing.NO_CANDIDATES
        alone = _are_alone(our_side, their_side)
        our_partners, their_partners = self._partners(ours, theirs)
        sure = np.append(our_partners, our_side[alone]), np.append(their_partners, their_side[alone])
        return pairing.weighed(
            self._careers(ours),
            self._careers(theirs),
            our_side,
            their_side,
            self._habits(ours, theirs, *sure),
        )


def joined(rolls: Sequence[Roll], same: Sequence[tuple[Record, Record]] = ()) -> Joined:
    """The first roll is the players'. `same` has the pairs that the user has said are one man."""
    rolls = with_systems(rolls)
    starts = np.cumsum([0, *map(len, rolls)])
    lists = np.repeat(np.arange(len(rolls)), np.diff(starts))
    systems = sorted({system for roll in rolls for system in roll.site_ids})
    first_holders = [_first_holders(rolls, system) for system in systems]
    told = np.array([[starts[place] + at for place, at in pair] for pair in same], np.int64).reshape(-1, 2)
    # The user's word goes before the ids.
    clusters = Clusters(np.arange(len(lists)), lists, ids=())
    clusters = clusters.linked(Links(told[:, 0], told[:, 1], np.ones(len(told))))
    clusters = replace(clusters, ids=first_holders).linked(_id_links(first_holders))
    everyone = Joined(_with_every_id(rolls, clusters, systems), clusters, clusters)
    with_first = [(0, place) for place in range(1, len(rolls))]
    # Each man found may leave his namesake without a rival, or carry his career back to an older list.
    for _ in with_first:
        before, everyone = everyone.clusters.man, everyone.with_names_paired(with_first)
        if np.array_equal(before, everyone.clusters.man):
            break
    return _with_strangers_paired(everyone)


def _with_strangers_paired(everyone: Joined) -> Joined:
    """Those whom the first list lacks. A list at a time, so that one in many lists is weighed once."""
    strangers = {
        place: np.flatnonzero(everyone.men(place) >= len(everyone.rolls[0]))
        for place in range(1, len(everyone.rolls))
    }
    places = [place for place, at in strangers.items() if len(at)]
    # In an order that their content decides. Two lists need none.
    if len(places) > 2:
        places.sort(key=lambda place: _content(everyone.rolls[place].take(strangers[place])))
    for at, ours in enumerate(places):
        everyone = everyone.with_names_paired((ours, theirs) for theirs in places[at + 1 :])
    return everyone


def _content(roll: Roll) -> str:
    facts = (roll.names, roll.teams, roll.age, roll.last_season, *map(is_given, roll.site_ids.values()))
    return str([each.tolist() for each in facts])


def usual_age_gaps(ours: Roll, theirs: Roll) -> Floats:
    """How much older we make each man whom both rolls surely have and give an age."""
    if np.isnan(ours.age).all() or np.isnan(theirs.age).all():
        return np.empty(0)
    # Their ages are what is in doubt, so they must not decide who is paired.
    ageless = joined([replace(roll, age=np.full(len(roll), np.nan)) for roll in (ours, theirs)]).men(1)
    at = np.flatnonzero(ageless < len(ours))
    gaps = age_gaps(ours.take(ageless[at]), theirs.take(at))
    return gaps[~np.isnan(gaps)]


def _are_alone(our_side: Ints, their_side: Ints) -> Bools:
    alone: Bools = (np.bincount(our_side)[our_side] == 1) & (np.bincount(their_side)[their_side] == 1)
    return alone


def _all_ids(rolls: Sequence[Roll], system: str) -> list[str | None]:
    ids: list[str | None] = []
    for roll in rolls:
        ids += roll.site_ids[system].tolist() if system in roll.site_ids else [None] * len(roll)
    return ids


def _first_holders(rolls: Sequence[Roll], system: str) -> Ints:
    """For each record, the first that has his id in this system, or -1 if he has none."""
    ids = _all_ids(rolls, system)
    first: dict[str | None, int] = {None: -1}
    return np.fromiter(map(first.setdefault, ids, range(len(ids))), np.int64, len(ids))


def _id_links(first_holders: Sequence[Ints]) -> Links:
    links = []
    for first in first_holders:
        at = np.flatnonzero((first >= 0) & (first != np.arange(len(first))))
        links.append(Links(first[at], at, np.ones(len(at))))
    return all_of(links)


def _with_every_id(rolls: Sequence[Roll], clusters: Clusters, systems: Sequence[str]) -> list[Roll]:
    """Each man with the ids that other lists have for him, which tell him from his namesakes."""
    ends = np.cumsum(list(map(len, rolls)))[:-1]
    by_system = {}
    for system, first in zip(systems, clusters.ids, strict=True):
        his = no_words(len(first))
        has_one = np.flatnonzero(first >= 0)
        his[clusters.man[has_one]] = np.array(_all_ids(rolls, system), object)[has_one]
        by_system[system] = np.split(his[clusters.man], ends)
    return [
        replace(roll, site_ids={system: parts[place] for system, parts in by_system.items()})
        for place, roll in enumerate(rolls)
    ]
