"""What a user should be told about a fit by the default model."""

from collections.abc import Iterator, Mapping

import numpy as np

from truetalent.errors import Setting, quoted
from truetalent.models.filter.features import feature_notes
from truetalent.models.filter.usage import BENCH
from truetalent.models.hierarchical import preparing
from truetalent.models.hierarchical.ballparks import clubs_of_nobody
from truetalent.models.hierarchical.learning import Learned
from truetalent.models.method import When
from truetalent.models.odd_lines import odd_among, odd_averages, odd_line_notes
from truetalent.models.population.surveying import Survey
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.sides.wording import counted, listed


def notes_on(players: Players, learned: Learned, choice: str, when: When) -> Iterator[Note]:
    ready = learned.prepared
    if choice == "auto" or ready.survey.prior.heed < 0.5:
        yield _league_note(players, learned, choice, when)
    yield from _odd_notes(players, ready.survey)
    if ready.survey.shares.go_unflagged:
        outsider = players.side.outsider
        yield Note(
            f"Many of the rarely used play like {outsider.replace('_', ' ')}s, and are not marked as such. "
            f"The fit allows for that, and flags the clearest likely_{outsider}. Mark them for better "
            "predictions.",
            "unmarked_pitchers" if outsider == "pitcher" else None,
        )
    features = preparing.ordinary_features(players, ready.projection_feature)
    yield from feature_notes(list(features), learned.league.features)
    if preparing.PROJECTION_FEATURE in players.features.keys() - features.keys():
        yield from _impossible_projection_notes(players)


def _league_note(players: Players, learned: Learned, choice: str, when: When) -> Note:
    survey = learned.prepared.survey
    if survey.prior.heed >= 0.5:
        kind = "and is like the majors (mlb)" if learned.league.majors > 0.5 else "as one of their own"
        return Note(f"The league was learned from these players, {kind}.")
    majors = f"the majors of {when.season}" if survey.prior.is_dated else "the usual major league"
    undated = (" Their season is not known; set ", Setting("season"), " to use its own level and parks.")
    remedy = () if survey.prior.is_dated else undated
    own = (" If they are a league of their own, use ", Setting("league", "own"), ".")
    facts = learned.prepared.facts
    if choice == "mlb" or facts.major_leaguers > 0:
        said = f"These are some of the majors' players, so they are set against {majors}."
        # One club's name may be a school's too.
        return Note.worded((said, *remedy, *(own if choice == "auto" and facts.clubs == 1 else ())))
    guess = (
        "These players are too few to be a league, or look picked for their results, so they are set against "
        f"{majors} and not against each other."
    )
    return Note.worded((guess, *remedy, *own), "selected_players", players.ids)


def park_factor_notes(players: Players, factors: Mapping[str, float]) -> Iterator[Note]:
    if unused := clubs_of_nobody(players, factors):
        yield Note(
            f"No line is from {listed(unused, quoted)}, so that park factor serves only for `park` and for "
            "players sent later. If that is not meant, spell the club as the players' `team` does.",
            "ignored_input",
            option="park_factors",
        )


def _odd_notes(players: Players, survey: Survey) -> Iterator[Note]:
    rarely_used = np.isnan(players[players.side.outsider]) & (
        players.trials <= BENCH * survey.roles.regular[0]
    )
    pitcher = players.is_outsider | rarely_used & survey.shares.go_unflagged
    odd = odd_among(players, pitcher)
    consequence = "Such a line hardly moves anyone else, and is predicted as given."
    if len(history := players.history):
        hits = players.hits + np.bincount(history.player, history.hits, len(players))
        trials = players.trials + np.bincount(history.player, history[players.side.unit], len(players))
        odd |= odd_averages(hits, trials * ~np.isnan(hits), pitcher)
        consequence = f"The fault may be in his history. {consequence}"
    return odd_line_notes(players, np.flatnonzero(odd), consequence)


def _impossible_projection_notes(players: Players) -> Iterator[Note]:
    values = players.features[preparing.PROJECTION_FEATURE]
    if ids := players.ids_of(~np.isnan(values) & ~preparing.could_be_averages(values)):
        message = (
            f"The feature 'projection' is no average for {counted(len(ids), 'player')}, and was not used for "
            "them. Send a value between 0 and 1, or null."
        )
        yield Note(message, "ignored_input", ids)
