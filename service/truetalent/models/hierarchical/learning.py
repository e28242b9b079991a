"""The fit: from a population to all that is stored of it."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from math import exp
from typing import Any, NamedTuple

import numpy as np

from truetalent.models.filter import lines, stages
from truetalent.models.filter.chain import Chain, chain_of
from truetalent.models.filter.cohort import Cohort, Present, past_of, this_season
from truetalent.models.filter.constants import OFFSET, Constants, with_links_needed
from truetalent.models.filter.labels import Labelled, as_labelled
from truetalent.models.filter.league import League
from truetalent.models.filter.levels import with_known_seasons
from truetalent.models.filter.projections import projected
from truetalent.models.filter.usage import Roles, Usage
from truetalent.models.hierarchical import preparing
from truetalent.models.hierarchical.ballparks import stored_parks
from truetalent.models.hierarchical.defences import stored_defences
from truetalent.models.hierarchical.stored import constants_for
from truetalent.models.hierarchical.surroundings import Surroundings
from truetalent.models.method import When
from truetalent.models.population import growth, majors, outsiders
from truetalent.models.population.facts import Facts, facts_of
from truetalent.models.population.hypotheses import MAJORS_LEVEL
from truetalent.models.population.roles import own_roles
from truetalent.models.population.surveying import Population, Survey, survey
from truetalent.sides.players import Players
from truetalent.sides.side import Link, Side
from truetalent.stats.arrays import short_buffers

# The trials at which a league's own rate of a chance is half believed.
_CHANCE_TRIALS = 2000.0
# So many seasons back, a player who is sent later with history finds a level waiting.
_SEASONS_KEPT = 5
# Below this chance of being a league of its own, no growth would be large enough to keep.
_SOME_CHANCE = 1e-4
_NO_ROLES = Roles([0.0, 0.0, 0.0], [0.0, 0.0], 0.0)


class Asked(NamedTuple):
    # The option `league`.
    choice: str
    when: When
    park_factors: Mapping[str, float]


class Prepared(NamedTuple):
    """All that the stages are run on."""

    cohort: Cohort
    usage: Usage
    league: League
    survey: Survey
    facts: Facts
    projection_feature: bool
    parks: dict[str, Any]


class Learned(NamedTuple):
    prepared: Prepared
    league: League
    # The players' talent, as the fit left it.
    state: stages.State
    # What `StoredFit` reads.
    form: dict[str, Any]


@short_buffers()
def learn(players: Players, measured: Labelled, asked: Asked) -> Learned:
    side = players.side
    seen = preparing.links_in(players, side)
    chain = chain_of(side, with_links_needed(seen, measured))
    constants = constants_for(measured, chain, may_grow=bool(len(players.history)))
    ready = prepared(players, chain, measured, constants, asked)
    found = ready.survey
    state, league = stages.learned(ready.cohort, ready.league, found.prior)
    league = with_known_seasons(league, found.prior, _SEASONS_KEPT)
    level = as_labelled(found.prior.pooled, [chain.links])
    form = {
        "side": side.name,
        "seen": [name for name in chain.links if name in seen],
        "league": league.stored(),
        "roles": asdict(found.roles),
        "outsiders": {"shares": asdict(found.shares), "level": level},
        "parks": ready.parks,
        "projection_feature": ready.projection_feature,
        "measured": measured if league.constants is constants else _with_own_slopes(measured, league),
    }
    _add_unseen_links(form, chain_of(side, side.links), asked.when)
    return Learned(ready, league, state, form)


def prepared(
    players: Players, chain: Chain, measured: Labelled, constants: Constants, asked: Asked
) -> Prepared:
    side, flag = chain.side, players[chain.side.outsider]
    now = lines.this_season(players, chain).within(Surroundings({}, chain).of_lines(players))
    others = lines.other_seasons(players.history, chain)
    usage = preparing.usage_of(players, others, _NO_ROLES, constants.record_trials)
    usage, facts = replace(usage, roles=own_roles(usage, flag != 1, side)), facts_of(players)
    league = League.read({"fixed_rates": _fixed_rates(players, side)}, chain, constants)
    found = survey(Population(usage, now, flag, facts, asked.when), asked.choice, league)
    league = found.league
    # A league that is like the majors may share a club's code with them, but not its park.
    of_majors = 1.0 if asked.choice == "mlb" else league.majors * exp(min(facts.major_leaguers, 0.0))
    stored = stored_parks(side, measured, asked.when.season, of_majors, asked.park_factors)
    around = Surroundings(stored, chain)
    now, others = now.within(around.of_lines(players)), others.within(around.of_history(players))
    if defences := stored_defences(players, now, others, around.parks, chain, found.prior):
        stored["defence"] = defences
        around = Surroundings(stored, chain)
        now, others = now.within(around.of_lines(players)), others.within(around.of_history(players))
    usage = usage.on_scale(found.roles, others)
    if usage.roles.depth and league.majors < 1.0 - _SOME_CHANCE:
        constants = growth.with_growth(league, usage, now, found.means[0], found.prior.trust)
        league = replace(league, constants=constants)

    feature = players.features.get(preparing.PROJECTION_FEATURE)
    projection_feature = "avg" in side.stats and (feature is None or preparing.is_projection(feature))
    preseason = preparing.preseason_of(players, side, projection_feature)
    features = preparing.ordinary_features(players, projection_feature)
    outsider = outsiders.as_predicted(found.odds, flag)
    present = Present(
        this_season(now, usage.age, outsider, constants.axes[OFFSET]),
        usage.earlier_trials,
        projected(players.current_projection, side),
        surroundings=around.to_come(players) if players.current_projection else None,
    )
    past = past_of(
        usage, outsider, preseason, features, around.of_lines(players) if preseason else {}, constants
    )
    return Prepared(Cohort(past, present), usage, league, found, facts, projection_feature, stored)


def _with_own_slopes(measured: Labelled, league: League) -> Labelled:
    changed = league.constants.stored(only=growth.CHANGED)
    return {**measured} | {
        name: {**measured.get(name, {}), **{link: table.get(link, {}) for link in league.chain.links}}
        for name, table in changed.items()
    }


def _fixed_rates(players: Players, side: Side) -> dict[str, float]:
    """A rare count that nobody has is predicted as none, to match the observed stats."""
    sources = (players, players.history)

    def is_given(name: str) -> bool:
        return any(name in each and not np.isnan(each[name]).all() for each in sources)

    def rate_of(chance: Link) -> float:
        trials = _CHANCE_TRIALS / chance.worth
        successes = trials * chance.usual
        for each in sources:
            has = ~np.isnan(each[chance.successes[0]])
            successes += sum(each[name][has].sum() for name in chance.successes)
            counts = side.filled(each) if chance in side.following else each
            trials += sum(counts[name][has].sum() for name in chance.trials)
        return float(successes / trials)

    unrecorded = [link for link in side.talents if link.name in side.rare_counts and not is_given(link.name)]
    return {link.name: 0.0 for link in unrecorded} | {
        chance.name: rate_of(chance) if is_given(chance.successes[0]) else 0.0 for chance in side.chances
    }


def _add_unseen_links(form: dict[str, Any], whole: Chain, when: When) -> None:
    """They stand as in the majors, for a player who is sent later with counts that nobody fitted had."""
    league, measured = form["league"], form["measured"]
    known = majors.known_levels(whole, when.season).levels.tolist()
    for link, by_ago in zip(whole.links, known, strict=True):
        if link in league["widths"]:
            continue
        league["widths"][link] = 1.0
        league["to_come"][link] = form["outsiders"]["level"][link] = by_ago[0]
        league["level_variance"][link] = MAJORS_LEVEL**2 * measured["spread"][link][link]
        for season in league["seasons"]:
            offset = measured.get("level_offset", {}).get(link, {}).get(season["level"], 0.0)
            season["theta"][link] = by_ago[min(season["seasons_ago"], len(by_ago) - 1)] + offset
