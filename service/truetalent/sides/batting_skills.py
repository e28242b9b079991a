"""This season's change in a batter's talent, taken one skill at a time."""

from collections.abc import Iterator

import numpy as np

from truetalent.sides.side import Side, Talents
from truetalent.sides.transform import inside
from truetalent.stats.arrays import Floats

_OF_AT_BATS = ("hits", "strikeouts", "home_runs")


def skill_by_skill(side: Side, prior: Talents, after: Talents) -> Iterator[tuple[str, Talents]]:
    """His strikeouts change first, then his walks, then his power. What is left is hits on balls in play.

    The chain counts strikeouts among outs and home runs among hits. Here they are per at-bat and per contact,
    so that each can change while the others stand still.
    """

    def changed(*skills: str) -> Talents:
        return {name: after[name] for name in prior if side.links[name].step in skills}

    _, home_runs, in_play = _skills(prior)
    contact, new_home_runs, _ = _skills(after)
    with_contact = _links(contact, home_runs, in_play)
    yield "strikeouts", {**prior, **with_contact}
    yield "walks", {**prior, **changed("walks"), **with_contact}
    theta = {**prior, **changed("walks", "power"), **_links(contact, new_home_runs, in_play)}
    yield "power", theta
    theta = theta | {name: after[name] for name in _OF_AT_BATS}
    yield "balls_in_play", theta
    for skill in list(side.skills)[len(side.named_skills) :]:
        theta = {**theta, **changed(skill)}
        yield skill, theta


def _skills(theta: Talents) -> tuple[Floats, Floats, Floats]:
    """Contact per at-bat, home runs per contact, and hits per ball in play."""
    hits, of_outs, of_hits = (np.square(np.sin(inside(theta[name]))) for name in _OF_AT_BATS)
    contact = 1.0 - (1.0 - hits) * of_outs
    return contact, hits * of_hits / contact, hits * (1.0 - of_hits) / (contact - hits * of_hits)


def _links(contact: Floats, home_runs: Floats, in_play: Floats) -> Talents:
    hits = contact * (home_runs + (1.0 - home_runs) * in_play)
    rates = hits, (1.0 - contact) / (1.0 - hits), contact * home_runs / hits
    return {name: np.arcsin(np.sqrt(rate)) for name, rate in zip(_OF_AT_BATS, rates, strict=True)}
