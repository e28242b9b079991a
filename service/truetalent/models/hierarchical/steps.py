"""Why a player is predicted as he is: what each input changes as it is added to those before it."""

from collections.abc import Iterator

import numpy as np

from truetalent.models.filter import stages
from truetalent.models.filter.chain import links_behind
from truetalent.models.filter.cohort import Cohort
from truetalent.models.filter.league import League
from truetalent.models.hierarchical import bullpen
from truetalent.models.hierarchical.posteriors import Posteriors
from truetalent.models.hierarchical.preparing import PROJECTION_FEATURE
from truetalent.models.hierarchical.stored import StoredFit
from truetalent.models.method import Belief, Question
from truetalent.sides.clubs import NEUTRAL
from truetalent.sides.players import Players
from truetalent.stats.arrays import Floats

_COVARIATES = ("role", "pitcher", "age", "growth", "projection", "features", "park", "platoon")


def names_for(
    players: Players, fitted: Players, fit: StoredFit, question: Question, posteriors: Posteriors
) -> list[str]:
    """The steps that can move any of these players, in order."""
    league, side, lead = posteriors.league, fit.side, fit.side.talents[0].name

    def given(*names: str) -> bool:
        return any(name in each for name in names for each in (players, fitted))

    def earlier(*names: str) -> bool:
        return any(name in each.history for name in names for each in (players, fitted))

    def tracked(*names: str) -> bool:
        return given(*names) or earlier(*names)

    moved = {side.links[name].step for name in links_behind(side, question.stats)}.union(side.named_skills)
    as_feature = fit["projection_feature"] and PROJECTION_FEATURE in players.features
    has_clubs = any("team" in each.labels or each.history.team for each in (players, fitted))
    at_a_club = has_clubs or question.park not in (None, NEUTRAL)
    before = {
        "league": True,
        "role": True,
        side.outsider: players.has_outsiders or fitted.has_outsiders or fit.shares.go_unflagged,
        "history": earlier(side.unit),
        "hand": "throws" in players.labels,
        "age": given("age"),
        "minors": earlier("level"),
    }
    after = {
        "projection": bool(players.preseason_projection) or as_feature,
        "features": bool(league.features),
        **{skill: skill in moved and given(*counts) for skill, counts in side.skills.items()},
        **({} if lead in side.skills else {lead: not (_are_split(players) and _are_split(fitted))}),
        **{step: tracked(*fit.links.intersection(links)) for step, links in side.tracked.items()},
        "contact_quality": tracked(*side.expected),
        "current_projection": bool(players.current_projection) or posteriors.who_carries(players).any(),
        "seasons_ahead": question.seasons_ahead,
        "relief": bullpen.has_bullpen(players),
        **{name: name in posteriors.around.by_club and at_a_club for name in ("defence", "park")},
        "platoon": question.against,
    }
    others = {step: True for step in stages.steps_of_entries(league) if step not in before | after}
    return [name for name, is_used in (before | others | after).items() if is_used]


def _are_split(players: Players) -> bool:
    counts = players["strikeouts"] + players["home_runs"] + players["doubles"] + players["walks"]
    return not np.isnan(counts).any()


def changes(
    players: Players, cohort: Cohort, stats: tuple[str, ...], names: list[str], league: League
) -> Floats:
    """Shape (stats, names, players). What a step that is not named would change, the one before it takes."""
    side = league.chain.side
    ceilings, lead = np.array([[side.stats[name].ceiling] for name in stats]), side.talents[0].name
    found = np.zeros((len(stats), len(names), len(players)))
    reached, before, place = np.zeros(1), np.empty(0), 0
    for name, theta, counted in _way(players, cohort, league):
        place = names.index(name) if name in names else place
        if np.array_equal(theta, before):
            continue
        value = ceilings * league.chain.shares(theta, stats, league.book)
        found[:, place] += (value - reached) * counted
        # A skill that his line has no count for moved only because of the lead.
        found[:, names.index(lead) if lead in names else place] += (value - reached) * (1 - counted)
        reached, before = value, theta
    return found


def _way(players: Players, cohort: Cohort, league: League) -> Iterator[tuple[str, Floats, Floats | float]]:
    """Each step's name, the θ that it leads to, and whether each player has the counts that it speaks of."""
    side, links, before = league.chain.side, league.chain.links, league.to_come
    measured = dict(zip(links, cohort.present.season.lines.trials > 0, strict=True))
    for name, theta in stages.explained(cohort, league):
        if name == stages.OWN_LINE:
            ends = (dict(zip(links, each, strict=True)) for each in (before, theta))
            for skill, stop in side.skill_by_skill(side, *ends):
                has = [measured.get(count, False) | ~np.isnan(players[count]) for count in side.skills[skill]]
                yield skill, np.array([stop[link] for link in links]), 1.0 * np.any(has, axis=0)
        else:
            yield side.outsider if name == "outsider" else name, theta, 1.0
        before = theta


def explanation(average: Belief) -> dict[str, Floats]:
    """The average's steps in four parts."""
    steps, prior = average.steps, np.square(np.sin(average.prior_theta))
    covariates = np.sum([steps[name] for name in _COVARIATES if name in steps], axis=0)
    return {
        "population": steps["league"],
        "covariates": covariates,
        "history": prior - steps["league"] - covariates,
        "this_season": np.square(np.sin(average.theta)) - prior,
    }
