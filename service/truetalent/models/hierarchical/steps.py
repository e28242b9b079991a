"""Why a player is predicted as he is: what each input changes as it is added to those before it."""

from collections.abc import Iterator

import numpy as np

from truetalent.models.hierarchical import careers, chain, stages, talent, terms
from truetalent.models.hierarchical.league import League
from truetalent.models.hierarchical.lines import Lines
from truetalent.models.hierarchical.talent import Careers
from truetalent.models.method import Belief
from truetalent.sides.players import Players
from truetalent.sides.stat_table import STATS
from truetalent.stats.arrays import Floats

_COVARIATES = ("role", "pitcher", "age", "projection", "features")
_WALKS = [list(chain.LINKS).index(name) for name in ("walks", "hit_by_pitch", "intentional_walks")]
_EXTRA_BASES = [list(chain.LINKS).index(name) for name in ("doubles", "triples")]


def names_for(players: Players, fitted: Players, league: League) -> list[str]:
    """The steps that can move any of these players. It goes by columns, so any part of them has the same."""

    def given(*names: str) -> bool:
        return any(name in each for name in names for each in (players, fitted))

    def earlier(*names: str) -> bool:
        return any(name in each.history for name in names for each in (players, fitted))

    split, whole = given("strikeouts", "home_runs"), _are_split(players) and _are_split(fitted)
    projected = league.projection_feature and careers.PROJECTION_FEATURE in players.features
    used = {
        "league": True,
        "role": True,
        "pitcher": players.has_pitchers or fitted.has_pitchers or league.pitchers.go_unflagged,
        "history": earlier("at_bats"),
        "age": given("age"),
        "minors": earlier("level"),
        "projection": bool(players.preseason_projection) or projected,
        "features": bool(league.features),
        "strikeouts": given("strikeouts"),
        "walks": given("walks", "hit_by_pitch"),
        "power": given("home_runs"),
        "balls_in_play": split,
        "hits": not whole,
        "contact_quality": given("xba", "xwoba") or earlier("xba", "xwoba"),
        "current_projection": bool(players.current_projection),
    }
    return [name for name, is_used in used.items() if is_used]


def _are_split(players: Players) -> bool:
    return not np.isnan(
        players["strikeouts"] + players["home_runs"] + players["doubles"] + players["walks"]
    ).any()


def changes(
    players: Players,
    flag: Floats,
    now: Lines,
    final: Floats,
    stats: tuple[str, ...],
    names: list[str],
    league: League,
) -> Floats:
    """Shape (stats, names, players). What a step that is not named would change, the one before it takes."""
    ceilings = np.array([[STATS[name].ceiling] for name in stats])
    found = np.zeros((len(stats), len(names), len(players)))
    reached, place = np.zeros(1), 0
    for name, theta, counted in _way(players, flag, now, final, league):
        value = ceilings * chain.shares(theta, stats, league.book)
        place = names.index(name) if name in names else place
        found[:, place] += (value - reached) * counted
        # A skill that his line has no count for moved only because of his hits.
        found[:, names.index("hits") if "hits" in names else place] += (value - reached) * (1 - counted)
        reached = value
    return found


def _way(
    players: Players, flag: Floats, now: Lines, final: Floats, league: League
) -> Iterator[tuple[str, Floats, Floats | float]]:
    """Each step's name, the θ that it leads to, and whether each player has the counts that it speaks of."""
    everyone = careers.careers_of(players, flag, now, league)
    yield "league", league.levels.to_come[:, None], 1.0
    for name, theta in _before_this_season(everyone, league):
        yield name, theta, 1.0
    preseason = careers.preseason_of(players, league.projection_feature)
    priors = stages.priors(
        stages.from_seasons(everyone, league), everyone, preseason, players.features, league
    )
    for name, state in zip(("contact_quality", "projection", "features", "minors"), priors, strict=True):
        yield name, state.mean, 1.0
    untracked = talent.after_this_season(priors.minors, now._replace(contact=None), league)[0].mean
    has = now.trials > 0
    split = (
        has[chain.STRIKEOUT]
        | has[chain.HOME_RUN]
        | ~np.isnan(players["strikeouts"])
        | ~np.isnan(players["home_runs"])
    )
    strikeouts, walks, power = _skill_by_skill(priors.minors.mean, untracked)
    yield "strikeouts", strikeouts, 1.0 * (has[chain.STRIKEOUT] | ~np.isnan(players["strikeouts"]))
    yield "walks", walks, np.sign(now.trials[_WALKS].sum(axis=0))
    yield "power", power, 1.0 * (has[chain.HOME_RUN] | ~np.isnan(players["home_runs"]))
    yield "balls_in_play", untracked, 1.0 * split
    yield "contact_quality", talent.after_this_season(priors.minors, now, league)[0].mean, 1.0
    yield "current_projection", final, 1.0


def _before_this_season(everyone: Careers, league: League) -> Iterator[tuple[str, Floats]]:
    """Age comes after history, so that its step has the years since those seasons in it too."""

    def reached(rows: slice, pitcher: Floats, levels: int) -> Floats:
        values = np.zeros_like(everyone.terms.values)
        values[: rows.stop] = everyone.terms.values[: rows.stop]
        age = np.full(len(pitcher), terms.USUAL_AGE)
        aged = rows != terms.ROLE
        known = everyone.terms._replace(values=values, age=everyone.terms.age if aged else age)
        seasons = {
            key: each._replace(contact=None) for key, each in everyone.seasons.items() if key[1] < levels
        }
        return stages.from_seasons(Careers(known, pitcher, seasons), league).mean

    yield "role", reached(terms.ROLE, 0.0 * everyone.pitcher, 0)
    yield "pitcher", reached(terms.ROLE, everyone.pitcher, 0)
    yield "history", reached(terms.ROLE, everyone.pitcher, 1)
    yield "age", reached(terms.AGE, everyone.pitcher, 1)
    yield "minors", reached(terms.MINORS, everyone.pitcher, 3)


def _skill_by_skill(prior: Floats, after: Floats) -> tuple[Floats, Floats, Floats]:
    """θ with his strikeouts changed from `prior` to `after`, then his walks, then his power.

    What is left is his hits on balls in play. The chain counts strikeouts among outs and home runs among
    hits; here they are per at-bat and per contact, so that each can change while the others stand still.
    """

    def skills(theta: Floats) -> tuple[Floats, Floats, Floats]:
        hits, of_outs, of_hits = np.square(np.sin(chain.inside(theta[: chain.WALK])))
        contact = 1.0 - (1.0 - hits) * of_outs
        return contact, hits * of_hits / contact, hits * (1.0 - of_hits) / (contact - hits * of_hits)

    def with_skills(contact: Floats, home_runs: Floats, in_play: Floats, changed: list[int]) -> Floats:
        hits = contact * (home_runs + (1.0 - home_runs) * in_play)
        theta = prior.copy()
        theta[: chain.WALK] = np.arcsin(
            np.sqrt([hits, (1.0 - contact) / (1.0 - hits), contact * home_runs / hits])
        )
        theta[changed] = after[changed]
        return theta

    (_, home_runs, in_play), (contact, new_home_runs, _) = skills(prior), skills(after)
    return (
        with_skills(contact, home_runs, in_play, []),
        with_skills(contact, home_runs, in_play, _WALKS),
        with_skills(contact, new_home_runs, in_play, _WALKS + _EXTRA_BASES),
    )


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
