"""A batting line as a few familiar rates, so that the way from one line to another is told skill by skill."""

from collections.abc import Mapping

import numpy as np

from truetalent.sides.batting import PLATE_APPEARANCES
from truetalent.sides.stats import Counts, share, total
from truetalent.stats.arrays import Bools, Floats

Rates = Mapping[str, Floats]

# Each skill's rates, its familiar one first, in the order in which they are changed.
SKILLS = {
    "strikeouts": ("strikeouts",),
    "walks": ("walks", "intentional_walks", "hit_by_pitch"),
    "power": ("home_runs",),
    "balls_in_play": ("hits_in_play", "sacrifice_flies"),
    "doubles": ("long_hits", "triples"),
}
# Without these, balls in play can't be told from the rest.
_NEEDED = ("strikeouts", "walks", "home_runs")
_PER_PLATE_APPEARANCE = (*_NEEDED, "intentional_walks", "hit_by_pitch", "sacrifice_flies")


def is_whole(line: Counts) -> Bools:
    known: Bools = ~np.isnan(total(dict.fromkeys(_NEEDED, 1), line, _NEEDED))
    return known


def rates_of(line: Counts) -> dict[str, Floats]:
    """NaN where there was no chance of one, as for the BABIP of a man who has only struck out."""

    def count(name: str) -> Floats:
        return total({name: 1}, line, (*_NEEDED, "doubles"))

    trials = total(PLATE_APPEARANCES, line)
    in_play = count("at_bats") + count("sacrifice_flies") - count("strikeouts") - count("home_runs")
    hits_in_play = count("hits") - count("home_runs")
    return {name: share(count(name), trials) for name in _PER_PLATE_APPEARANCE} | {
        "hits_in_play": share(hits_in_play, in_play),
        "long_hits": share(count("doubles") + count("triples"), hits_in_play),
        "triples": share(count("triples"), hits_in_play),
    }


def line_of(rates: Rates) -> dict[str, Floats]:
    """The counts for one plate appearance."""
    at_bats_and_flies = 1.0 - rates["walks"] - rates["hit_by_pitch"]
    hits_in_play = rates["hits_in_play"] * (at_bats_and_flies - rates["strikeouts"] - rates["home_runs"])
    return {name: rates[name] for name in _PER_PLATE_APPEARANCE} | {
        "at_bats": at_bats_and_flies - rates["sacrifice_flies"],
        "hits": hits_in_play + rates["home_runs"],
        "doubles": hits_in_play * (rates["long_hits"] - rates["triples"]),
        "triples": hits_in_play * rates["triples"],
    }
