"""What a user should be told about a fit by the default model."""

from collections.abc import Iterator

import numpy as np

from truetalent.models.hierarchical.features import feature_notes
from truetalent.models.hierarchical.league import League
from truetalent.models.hierarchical.learning import ordinary_features
from truetalent.models.hierarchical.terms import BENCH
from truetalent.models.odd_lines import odd_averages, odd_line_notes, odd_lines
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.stats.arrays import Floats


def notes_on(players: Players, flag: Floats, league: League, choice: str) -> Iterator[Note]:
    if choice == "auto":
        yield _league_note(players, league)
    yield from _odd_notes(players, flag, league)
    if league.pitchers.go_unflagged:
        yield Note(
            "Nobody is marked as a pitcher, but many of the rarely used batters hit like pitchers. The fit "
            "allows for that, and flags the clearest likely_pitcher. Mark them for better predictions.",
            "unmarked_pitchers",
        )
    yield from feature_notes(list(ordinary_features(players, league)), league.features)


def _league_note(players: Players, league: League) -> Note:
    if league.kind.heed < 0.5:
        return Note(
            "These players are too few to be a league, or look picked for their results, so they are set "
            "against the usual major league and not against each other. If they are a league of their own, "
            "use league=own.",
            "selected_players",
            tuple(players.ids),
            "league",
        )
    if league.kind.name == "mlb":
        return Note("The league was learned from these players, and is like the majors (mlb).")
    return Note("The league was learned from these players, as one of their own.")


def _odd_notes(players: Players, flag: Floats, league: League) -> Iterator[Note]:
    rarely_used = np.isnan(flag) & (players.at_bats <= BENCH * league.roles.regular[0])
    pitcher = (flag == 1) | rarely_used & league.pitchers.go_unflagged
    odd = odd_lines(players.hits, players.at_bats, pitcher)
    consequence = "Such a line hardly moves anyone else, and is predicted as given."
    if len(history := players.history):
        earlier = (
            np.bincount(history.player, each, len(players)) for each in (history.hits, history.at_bats)
        )
        odd |= odd_averages(players.hits + next(earlier), players.at_bats + next(earlier), pitcher)
        consequence = f"The fault may be in his history. {consequence}"
    return odd_line_notes(players, np.flatnonzero(odd), consequence)
