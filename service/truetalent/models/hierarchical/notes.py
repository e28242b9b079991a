"""What a user should be told about a fit by the default model."""

from collections.abc import Iterator

import numpy as np

from truetalent.errors import Setting
from truetalent.models.filter.features import feature_notes
from truetalent.models.filter.usage import BENCH
from truetalent.models.hierarchical import preparing
from truetalent.models.hierarchical.learning import Learned
from truetalent.models.method import When
from truetalent.models.odd_lines import odd_averages, odd_line_notes, odd_lines
from truetalent.models.population.surveying import Survey
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.sides.wording import counted


def notes_on(players: Players, learned: Learned, choice: str, when: When) -> Iterator[Note]:
    ready = learned.prepared
    if choice == "auto" or ready.survey.prior.heed < 0.5:
        yield _league_note(players, learned, choice, when)
    yield from _odd_notes(players, ready.survey)
    if ready.survey.shares.go_unflagged:
        yield Note(
            "Many of the rarely used batters hit like pitchers, and are not marked as such. The fit allows "
            "for that, and flags the clearest likely_pitcher. Mark them for better predictions.",
            "unmarked_pitchers",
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
    if choice == "mlb" or learned.prepared.facts.major_leaguers > 0:
        return Note.worded(
            (f"These are some of the majors' players, so they are set against {majors}.", *remedy)
        )
    guess = (
        "These players are too few to be a league, or look picked for their results, so they are set against "
        f"{majors} and not against each other."
    )
    own = (" If they are a league of their own, use ", Setting("league", "own"), ".")
    return Note.worded((guess, *remedy, *own), "selected_players", players.ids)


def _odd_notes(players: Players, survey: Survey) -> Iterator[Note]:
    rarely_used = np.isnan(players.pitcher) & (players.at_bats <= BENCH * survey.roles.regular[0])
    pitcher = players.is_pitcher | rarely_used & survey.shares.go_unflagged
    odd = odd_lines(players.hits, players.at_bats, pitcher)
    consequence = "Such a line hardly moves anyone else, and is predicted as given."
    if len(history := players.history):
        hits = players.hits + np.bincount(history.player, history.hits, len(players))
        at_bats = players.at_bats + np.bincount(history.player, history.at_bats, len(players))
        odd |= odd_averages(hits, at_bats, pitcher)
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
