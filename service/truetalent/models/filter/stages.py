"""The one ordered list of what is counted, from the league's level to a player's posterior.

Fitting, predicting, explaining and deriving the constants all run it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from truetalent.models.filter import features, outlook, projections, talent
from truetalent.models.filter.chain import LEAD
from truetalent.models.filter.cohort import Cohort, Season, known_by, lines_known_by, steps_told
from truetalent.models.filter.constants import OFFSET, TERM
from truetalent.models.filter.league import League, LeaguePrior
from truetalent.models.filter.levels import LevelLearner
from truetalent.models.filter.offsets import OFFSETS
from truetalent.models.filter.terms import TERMS
from truetalent.stats.arrays import Floats
from truetalent.stats.kalman import Gaussian

# The step that a side divides into its skills.
OWN_LINE = "own_line"
# Age comes after history, so that its step has the years since those seasons in it too.
_EARLIER_STEPS = ("role", "outsider", "history", "age", "minors")
# Less than this share of a say in the league, and a line is too likely mistyped to fit features to.
_LEAST_TRUST = 0.01


class State(NamedTuple):
    talent: Gaussian
    # What a preseason projection added to the lead's mean.
    projected: Floats | None = None
    # Once this season's line is counted: θ before it, and the share of the lead's variance that it left.
    prior: Gaussian | None = None
    weight: Floats | None = None
    # What a current projection added.
    current: Floats | None = None
    # In a season ahead: the part of the covariance that comes from his talent now.
    lasting: Floats | None = None


Steps = Iterator[tuple[str, Floats]]


class Stage(NamedTuple):
    step: str
    run: Callable[[State, Cohort, League], State]
    # How a fit runs it, if it has something to learn of the league.
    learn: Callable[[State, Cohort, League, LeaguePrior], tuple[State, League]] | None = None
    # If it is several steps: each one's name, and the θ that it leads to, up to but not with `step` itself.
    parts: Callable[[State, Cohort, League], Steps] | None = None


def _earlier_seasons(_: State, cohort: Cohort, league: League) -> State:
    deviation = talent.before_this_season(cohort.past, league, talent.stored_levels(league))
    return State(deviation.shifted(league.to_come[:, None]))


def _learn_levels(_: State, cohort: Cohort, league: League, prior: LeaguePrior) -> tuple[State, League]:
    learner, now = LevelLearner(league, prior), cohort.present.season
    deviation = talent.before_this_season(cohort.past, league, learner)
    in_its_setting = deviation.mean + talent.from_offsets(now, league.constants, of_talent=False)
    league = learner.finished(now, in_its_setting, deviation.variance)
    return State(deviation.shifted(league.to_come[:, None])), league


def _earlier_parts(state: State, cohort: Cohort, league: League) -> Steps:
    steps = list(dict.fromkeys([*_EARLIER_STEPS, *steps_of_entries(league), *_tracked(league)]))
    theta, told = state.talent.mean, steps_told(cohort.past, league.chain, league.constants)
    for count, step in enumerate(steps, start=1):
        if step in _EARLIER_STEPS or step in told:
            past = known_by(cohort.past, steps[:count], league.chain, league.constants)
            theta = _earlier_seasons(state, cohort._replace(earlier=past), league).talent.mean
        yield step, theta


def _tracked(league: League) -> list[str]:
    tracked = league.chain.side.tracked
    return [step for step, links in tracked.items() if league.chain.rows_of(links).any()]


def steps_of_entries(league: League) -> list[str]:
    """Those of the terms and offsets that this fit has slopes for."""
    axes = league.constants.axes
    return [TERMS[name].step for name in axes[TERM]] + [OFFSETS[name].step for name in axes[OFFSET]]


def _preseason(state: State, cohort: Cohort, league: League) -> State:
    past = cohort.past
    if past.preseason is None:
        return state
    trials = cohort.present.earlier_trials
    around = outlook.from_surroundings(past.surroundings, league)
    there = state.talent.shifted(around)
    moved = projections.with_preseason(there, past.preseason, past.terms, trials, league).shifted(-around)
    return State(moved, projected=(moved.mean - state.talent.mean)[LEAD])


def _learn_preseason(
    state: State, cohort: Cohort, league: League, prior: LeaguePrior
) -> tuple[State, League]:
    if (preseason := cohort.past.preseason) is not None:
        after, _ = talent.after_this_season(state.talent, cohort.present.season, league)
        around = outlook.from_surroundings(cohort.past.surroundings, league)
        before, after = state.talent.shifted(around), after.shifted(around)
        centres = projections.centres(preseason, before, after, prior.heed * prior.trust[LEAD], league)
        league = replace(league, preseason_centres=centres)
    return _preseason(state, cohort, league), league


def _features(state: State, cohort: Cohort, league: League) -> State:
    if not league.features:
        return state
    basis = features.known(cohort.past.outsider, cohort.past.role, state.talent)
    return state._replace(talent=features.effect(league.features, cohort.past.features, basis, state.talent))


def _learn_features(state: State, cohort: Cohort, league: League, prior: LeaguePrior) -> tuple[State, League]:
    past, now = cohort.past, cohort.present.season.lines
    if past.features:
        basis = features.known(past.outsider, past.role, state.talent)
        counted = (now.trials[LEAD] > 0) & (prior.trust[LEAD] + past.outsider > _LEAST_TRUST)
        found = features.fit_features(past.features, now, basis, state.talent, counted)
        league = replace(league, features=tuple(found))
    return _features(state, cohort, league), league


def _minors_this_season(state: State, cohort: Cohort, league: League) -> State:
    if cohort.past.minors is None:
        return state
    level, levels_of = league.to_come[:, None], talent.stored_levels(league)
    after = talent.after_season(state.talent.shifted(-level), cohort.past.minors, league.constants, levels_of)
    return state._replace(talent=after.shifted(level))


def _counting(season: Season, state: State, league: League) -> State:
    unseen = (
        None if state.projected is None else league.constants.wild_apart_from_projection * state.projected
    )
    after, weight = talent.after_this_season(state.talent, season, league, unseen)
    return state._replace(talent=after, prior=state.talent, weight=weight)


def _this_season(state: State, cohort: Cohort, league: League) -> State:
    return _counting(cohort.present.season, state, league)


def _this_seasons_parts(state: State, cohort: Cohort, league: League) -> Steps:
    season = cohort.present.season
    plain = replace(season, lines=lines_known_by(season.lines, (), league.chain), offsets={})
    yield OWN_LINE, _counting(plain, state, league).talent.mean
    for name, values in season.offsets.items():
        plain = replace(plain, offsets={**plain.offsets, name: values})
        yield OFFSETS[name].step, _counting(plain, state, league).talent.mean
    steps = _tracked(league)
    for count, step in enumerate(steps, start=1):
        lines = lines_known_by(season.lines, steps[:count], league.chain)
        yield step, _counting(replace(season, lines=lines), state, league).talent.mean


def _current(state: State, cohort: Cohort, league: League) -> State:
    present, after = cohort.present, state.talent
    if present.carried is not None and state.weight is not None:
        # It fades as his prior does, with the trials since.
        after = after.shifted(state.weight * present.carried)
    if present.current is None:
        return state._replace(talent=after)
    there = after.shifted(outlook.from_surroundings(present.surroundings, league))
    move = projections.current_move(there, present.current, present.earlier_trials, league)
    return state._replace(talent=after.shifted(move), current=move)


def _learn_current(state: State, cohort: Cohort, league: League, prior: LeaguePrior) -> tuple[State, League]:
    if (current := cohort.present.current) is not None and state.prior is not None:
        around = outlook.from_surroundings(cohort.present.surroundings, league)
        before, after = state.prior.shifted(around), state.talent.shifted(around)
        centres = projections.centres(current, before, after, prior.heed * prior.trust[LEAD], league)
        league = replace(league, current_centres=centres)
    return _current(state, cohort, league), league


def _changed(state: State, change: Callable[[Gaussian], Gaussian]) -> State:
    """His prior changes with him, so that it is of the same place and time."""
    return state._replace(talent=change(state.talent), prior=state.prior and change(state.prior))


def _seasons_ahead(state: State, cohort: Cohort, league: League) -> State:
    if (asked := cohort.outlook) is None or not asked.seasons_ahead:
        return state
    lasting = outlook.lasting(state.talent.covariance, asked, league)
    return _changed(state, lambda each: outlook.carried_on(each, asked, league))._replace(lasting=lasting)


def _surroundings(state: State, cohort: Cohort, league: League) -> State:
    if (asked := cohort.outlook) is None or not asked.surroundings:
        return state
    around = outlook.from_surroundings(asked.surroundings, league)
    return _changed(state, lambda each: each.shifted(around))


def _each_surrounding(state: State, cohort: Cohort, league: League) -> Steps:
    theta = state.talent.mean
    for name, values in cohort.outlook.surroundings.items() if cohort.outlook else ():
        theta = theta + outlook.from_surroundings({name: values}, league)
        yield OFFSETS[name].step, theta


def _platoon(state: State, cohort: Cohort, league: League) -> State:
    if (asked := cohort.outlook) is None or asked.platoon is None:
        return state
    return _changed(state, lambda each: outlook.against_one_hand(each, asked, league))


# These give his prior, which stays as it is when he is sent again with a longer line.
BEFORE_THE_LINE = (
    Stage("contact_quality", _earlier_seasons, _learn_levels, _earlier_parts),
    Stage("projection", _preseason, _learn_preseason),
    Stage("features", _features, _learn_features),
    Stage("minors", _minors_this_season),
)
FROM_THE_LINE = (
    Stage("contact_quality", _this_season, parts=_this_seasons_parts),
    Stage("current_projection", _current, _learn_current),
)
# Those give his talent now, in neutral surroundings. These take it to what was asked.
AS_ASKED = (
    Stage("seasons_ahead", _seasons_ahead),
    Stage("park", _surroundings, parts=_each_surrounding),
    Stage("platoon", _platoon),
)
STAGES = BEFORE_THE_LINE + FROM_THE_LINE + AS_ASKED


def start(league: League) -> State:
    return State(Gaussian(league.to_come[:, None], league.constants.spread[:, :, None]))


def predicted(stages: Sequence[Stage], state: State, cohort: Cohort, league: League) -> State:
    for stage in stages:
        state = stage.run(state, cohort, league)
    return state


def learned(cohort: Cohort, league: League, prior: LeaguePrior) -> tuple[State, League]:
    """The players' posteriors, and the league with all that they show of it."""
    state = start(league)
    for stage in STAGES:
        if stage.learn:
            state, league = stage.learn(state, cohort, league, prior)
        else:
            state = stage.run(state, cohort, league)
    return state, league


def explained(cohort: Cohort, league: League) -> Steps:
    """Each step's name, and the θ that it leads to. A name may come more than once."""
    state = start(league)
    yield "league", state.talent.mean
    for stage in STAGES:
        if stage.parts:
            yield from stage.parts(state, cohort, league)
        state = stage.run(state, cohort, league)
        yield stage.step, state.talent.mean
