"""The fit: from a population to a `League`."""

from dataclasses import dataclass

import numpy as np

from truetalent.batting.players import Players
from truetalent.batting.transform import observed_theta, sampling_variance, to_average, to_theta
from truetalent.models.hierarchical import features, lines, screening, seasons, unmarked
from truetalent.models.hierarchical.constants import Chosen, Constants
from truetalent.models.hierarchical.league import Kind, League, Past, Roles
from truetalent.models.hierarchical.priors import Priors
from truetalent.models.hierarchical.roles import fit_roles, held_role, regular_at_bats, role_range
from truetalent.models.hierarchical.rule import HierarchicalRule
from truetalent.stats.arrays import Bools, Floats

# The pitchers' mean is all but fixed by its prior, so that their EM needs few rounds.
_UNMARKED_ROUNDS = 2


@dataclass(frozen=True)
class Learned:
    league: League
    # Those whose lines were too far from the rest to be fitted.
    absurd: Bools
    log_likelihood: float
    r_squared: float | None


@dataclass(frozen=True)
class _Evidence:
    """What the lines are fitted to."""

    players: Players
    past: Past
    # For each count, its total and the at-bats over all of a player's seasons.
    pooled: dict[str, Floats]
    kept_role: Floats
    # The prior chance of being a pitcher; 0 in a population where anyone is marked.
    unmarked_chance: Floats
    constants: Constants


def learn(players: Players, constants: Constants) -> Learned:
    """Fit players who all have an at-bat."""
    evidence = _evidence(players, constants)
    absurd = _absurd(evidence)
    if absurd.any():
        players = players.take(~absurd)
        evidence = _evidence(players, constants)
    pitcher, unmarked_share = _pitcher_chances(evidence)
    hitters, pitchers, log_likelihood = _fit_kinds(evidence, pitcher)
    league = League(
        shipped=constants, hitters=hitters, pitchers=pitchers, past=evidence.past, unmarked=unmarked_share
    )

    is_pitcher, prior, belief = HierarchicalRule(league).without_features(players)
    basis = features.known(is_pitcher, prior.theta, belief.prior_theta)
    found = features.fit_features(players, basis, 0.25 / belief.prior_trials, constants.chosen)
    population = float(to_theta(players.at_bats @ to_average(prior.theta) / players.at_bats.sum()))
    league = league.model_copy(update={"features": found, "population_theta": population})
    return Learned(league, absurd, log_likelihood, _r_squared(players, prior.theta))


def _evidence(players: Players, constants: Constants) -> _Evidence:
    past = seasons.fit_past(players, ~players.is_pitcher, constants)
    decays = {count: getattr(constants.measured, count).decay for count in seasons.COUNTS}
    pooled = {count: seasons.pooled(players, count, past, decay) for count, decay in decays.items()}
    chance = np.zeros(len(players))
    if np.isnan(players.pitcher).all():
        chance = unmarked.prior_chance(players, regular_at_bats(players.at_bats), past, constants.chosen)
    return _Evidence(players, past, pooled, seasons.kept_role(players, past, constants), chance, constants)


def _absurd(evidence: _Evidence) -> Bools:
    """Judge this season's line, and the pooled one if there is history, among hitters and among pitchers."""
    players, measured = evidence.players, evidence.constants.measured
    judged = [np.array([players.hits, players.at_bats])]
    if len(players.history):
        judged.append(evidence.pooled["hits"])
    may_be_pitcher = evidence.unmarked_chance > unmarked.NEGLIGIBLE
    sds, found = evidence.constants.chosen.absurd_sds, screening.absurd_at_bats(players.at_bats)
    for peers, spread in (~players.is_pitcher, 1.0), (players.is_pitcher, measured.pitcher_spread):
        tau = spread * measured.hits.tau
        for hits, at_bats in judged:
            found[peers] |= screening.absurd_averages(
                hits[peers], at_bats[peers], tau, sds, may_be_pitcher[peers]
            )
    return found


def _pitcher_chances(evidence: _Evidence) -> tuple[Floats, float]:
    """Each player's chance of being a pitcher, by EM if nobody is marked, and `League.unmarked`."""
    prior, chosen = evidence.unmarked_chance, evidence.constants.chosen
    chance, share = evidence.players.is_pitcher.astype(float), 0.0
    if prior.max() <= unmarked.NEGLIGIBLE:
        return chance, share
    # To begin with the suspects count as neither kind, so that pitchers stand at their usual gap.
    hitter = 1 - prior / chosen.unmarked_share
    for _ in range(_UNMARKED_ROUNDS):
        hitters = _fit_kind(evidence, hitter, None)[0]
        priors = Priors(hitters, _fit_kind(evidence, chance, hitters)[0], evidence.constants)
        ratio = unmarked.likelihood_ratio(evidence.pooled["hits"], evidence.players.at_bats, priors)
        share = unmarked.fitted_share(prior, ratio, chosen)
        chance = unmarked.posterior_chance(share * prior, ratio)
        hitter = 1 - chance
        if not share:
            break
    return chance, share


def _fit_kinds(evidence: _Evidence, pitcher: Floats) -> tuple[Kind, Kind, float]:
    """Hitters, then pitchers, whose priors are centred on the hitters' lines."""
    hitters, hitters_likelihood = _fit_kind(evidence, 1 - pitcher, None)
    pitchers, pitchers_likelihood = _fit_kind(evidence, pitcher, hitters)
    return hitters, pitchers, hitters_likelihood + pitchers_likelihood


def _fit_kind(evidence: _Evidence, share: Floats, hitters: Kind | None) -> tuple[Kind, float]:
    """The three lines of those who are `share` of this kind. Hits decide λ, and the other rates take it."""
    measured, chosen = evidence.constants.measured, evidence.constants.chosen
    members = share > unmarked.NEGLIGIBLE
    roles = fit_roles(evidence.players.at_bats[members])
    role = held_role(evidence.players.at_bats, evidence.kept_role, *role_range(roles, chosen))
    fits: dict[str, lines.LineFit] = {}
    for count in seasons.COUNTS:
        rate = getattr(measured, count)
        if hitters is not None:
            line, two_way = getattr(hitters, count), _are_two_way(roles, hitters, chosen)
            prior = lines.pitcher_hypotheses(rate, chosen, measured.pitcher_spread, line, two_way)
        elif count == "hits":
            prior = lines.league_hypotheses(rate, chosen)
        else:
            prior = lines.known_spread(rate, chosen, float(fits["hits"].weights @ fits["hits"].spreads))
        total, at_bats = evidence.pooled[count]
        has = members & (at_bats > 0)
        fits[count] = lines.fit_line(total[has], at_bats[has], role[has], share[has], prior)
    kind = Kind(
        fitted=int(np.count_nonzero(share > 0.5)),
        roles=roles,
        spreads=fits["hits"].spreads.tolist(),
        weights=fits["hits"].weights.tolist(),
        **{count: fit.line for count, fit in fits.items()},
    )
    return kind, fits["hits"].log_likelihood


def _are_two_way(pitchers: Roles, hitters: Kind, chosen: Chosen) -> bool:
    """Whether pitchers bat about as often as anyone, as in schools and softball."""
    least = max(chosen.two_way_role * hitters.roles.regular_at_bats, chosen.two_way_at_bats)
    return hitters.fitted > 0 and pitchers.regular_at_bats >= least


def _r_squared(players: Players, line: Floats) -> float | None:
    """The share of y's variance, weighted by at-bats, that the lines explain."""
    y, weight = observed_theta(players.hits, players.at_bats), 1 / sampling_variance(players.at_bats)
    if not np.ptp(y):
        return None
    return max(1 - float(weight @ (y - line) ** 2 / (weight @ (y - weight @ y / weight.sum()) ** 2)), 0.0)
