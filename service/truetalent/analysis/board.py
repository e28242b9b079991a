"""The board: a fit's own players, picked, set beside an earlier fit, and sorted."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from truetalent.analysis import totals
from truetalent.analysis.chronology import check_not_later
from truetalent.analysis.columns import PredictionColumns, flat_columns, taken
from truetalent.analysis.matching import as_known_to
from truetalent.analysis.predicting import own_predictions, with_usual_stats
from truetalent.errors import InvalidInputError, quoted
from truetalent.limits import MAX_SEASONS_AHEAD
from truetalent.models.fitting import Fitted
from truetalent.models.inputs import WHAT_IF
from truetalent.sides.board_options import BoardOptions
from truetalent.sides.clubs import clubs_called
from truetalent.sides.fields import side_answered
from truetalent.sides.names import fold
from truetalent.sides.notes import Note
from truetalent.sides.options import PredictOptions, unknown_name
from truetalent.sides.players import Players, Texts
from truetalent.sides.roster import positions_named, positions_of, teams_of
from truetalent.sides.stat_table import askable_of
from truetalent.sides.wording import counted, listed
from truetalent.stats.arrays import Bools, Floats, Ints

# A total to come shrinks as games are played, so its season's final figure has a change too.
_CHANGES = {"change": "predicted", "final_change": "final"}


def board(
    fitted: Fitted, options: BoardOptions, earlier: Fitted | None = None
) -> tuple[Ints, PredictionColumns, list[Note]]:
    """The positions in the fit of those who are shown, their predictions, and notes on the choice."""
    options = with_implied(fitted, options, earlier is not None)
    chosen, notes = _chosen(fitted.players, options)
    if options.sort is None:
        chosen = chosen[: options.limit]
    columns = own_predictions(fitted, chosen, options)
    notes += totals.notes_on(fitted, options.stats_asked, options)
    if earlier is not None:
        if earlier.side is not fitted.side:
            message = f"is a fit of {earlier.side.name}, and this one of {fitted.side.name}; choose another"
            raise InvalidInputError.at("since", message, option="since")
        check_not_later(earlier.when.season, fitted.when.season)
        # Everyone is matched, so that who a man was can't depend on whether his namesake is shown.
        known, matching = as_known_to(fitted.players, earlier.players)
        notes += [note.preceded_by("Of the earlier fit: ") for note in matching]
        notes += _add_changes(
            columns["stats"], known.in_fit[chosen], earlier, _as_asked_of(earlier, fitted, options)
        )
    if options.sort is None:
        return chosen, columns, notes
    order = _order(columns, options.sort)[: options.limit]
    return chosen[order], taken(columns, order), notes


def with_implied(fitted: Fitted, options: BoardOptions, since: bool) -> BoardOptions:
    """What is sorted by is shown, and a change is of the average unless a stat is named."""
    key, options = _sort_key(options.sort or ""), with_usual_stats(fitted, options)
    # One stat's name may begin another's.
    implied = sorted((stat for stat in askable_of(fitted.side) if f"{key}_".startswith(f"{stat}_")), key=len)[
        -1:
    ]
    for stat in implied:
        fitted.check_stat(stat, "sort")
    if since and not implied and not options.stats_asked:
        implied = [fitted.side.usual_stat]
    explain = options.explain or key.startswith("explanation.") or "_step_" in key or "_skill_" in key
    return options.model_copy(update={"stats": [*options.stats, *implied], "explain": explain})


def _chosen(players: Players, options: BoardOptions) -> tuple[Ints, list[Note]]:
    chosen, notes = np.arange(len(players)), []
    if options.ids is not None:
        position_of = {each: position for position, each in enumerate(players.ids)}
        ids = dict.fromkeys(options.ids)
        chosen = np.array([position_of[each] for each in ids if each in position_of], np.int64)
        if unknown := tuple(each for each in ids if each not in position_of):
            message = f"These ids are not in the fit, and are left out: {listed(unknown, quoted)}."
            notes.append(Note(message, "unmatched_players", unknown))
    if options.min_at_bats:
        chosen = chosen[players.trials[chosen] >= options.min_at_bats]
    teams = _as_spelled_in(players, options.team)
    positions = sorted({named for text in options.position for named in positions_named(text) or [text]})
    for what, asked, found_by in (("team", teams, _clubs), ("position", positions, positions_of)):
        if asked:
            has, unmet = _having(getattr(players, what), asked, found_by, what)
            chosen, notes = chosen[has[chosen]], notes + unmet
    return chosen, notes


def _as_spelled_in(players: Players, asked: Sequence[str]) -> list[str]:
    """Each major-league club that nobody has as it was asked for, as the players do have it."""
    if not any(map(clubs_called, asked)):
        return list(asked)
    known = {club for text in set(players.team) if text for club in _clubs(text)}
    folded, found = set(map(fold, known)), []
    spelled = {club: called[0] for club in known if len(called := clubs_called(club)) == 1}
    for text in dict.fromkeys(asked):
        meant = () if fold(text.strip()) in folded else clubs_called(text)
        found += [club for club, code in spelled.items() if code in meant] or [text]
    return found


def _clubs(text: str) -> set[str]:
    # The whole text too, for a club such as `Miami, FL`.
    return {text.strip(), *teams_of(text)}


def _having(
    texts: Texts, asked: Sequence[str], found_by: Callable[[str], set[str]], what: str
) -> tuple[Bools, list[Note]]:
    """Whose text stands for one of those asked; and, if some find nobody, a note of those that would."""
    labels = {text: found_by(text) for text in set(texts) if text}
    wanted = {fold(each.strip()): each for each in asked}
    fitting = {text for text, each in labels.items() if not wanted.keys().isdisjoint(map(fold, each))}
    has = np.fromiter(map(fitting.__contains__, texts), bool, len(texts))
    known = {label for each in labels.values() for label in each}
    if not (unmet := sorted(wanted[each] for each in wanted.keys() - set(map(fold, known)))):
        return has, []
    offer = f"It has {listed(sorted(known), quoted)}." if known else f"Its players were sent with no {what}."
    return has, [Note(f"Nobody in the fit has the {what} {listed(unmet, quoted)}. {offer}", option=what)]


def _as_asked_of(earlier: Fitted, fitted: Fitted, options: BoardOptions) -> PredictOptions | None:
    """The same question about the same season; None if the earlier fit can't answer that."""
    ahead = totals.seasons_ahead(fitted, options)
    if fitted.worth and fitted.when.season and earlier.when.season:
        ahead += fitted.when.season - earlier.when.season
    asked = options.model_dump(include={fitted.side.asking.span, "max_shift", *WHAT_IF}) | {
        "seasons_ahead": ahead
    }
    if ahead > MAX_SEASONS_AHEAD or any(asked[name] and not earlier.can_answer(name) for name in WHAT_IF):
        return None
    return PredictOptions(**asked)


def _add_changes(
    stats: dict[str, Any], in_earlier: Ints, earlier: Fitted, asked: PredictOptions | None
) -> list[Note]:
    """Give each stat its `change`, which is null for a player or a stat that the earlier fit lacks."""
    found, notes = in_earlier >= 0, []
    shared = [name for name in stats if asked and not earlier.why_not(name)]
    before = {}
    if asked and shared:
        before = own_predictions(earlier, in_earlier[found], asked.model_copy(update={"stats": shared}))[
            "stats"
        ]
    for name, columns in stats.items():
        for change, field in _CHANGES.items():
            if field in columns:
                columns[change] = np.full(len(found), np.nan)
                columns[change][found] = (
                    columns[field][found] - before[name][field] if name in shared else np.nan
                )
    if lacking := [name for name in stats if name not in shared]:
        what = ", ".join(lacking) + ("" if asked else " for that season, park, hand or role")
        notes.append(Note(f"The earlier fit can't give {what}, so no change is shown there."))
    if new := int(np.count_nonzero(~found)):
        notes.append(Note(f"No change is shown for {counted(new, 'player')} whom the earlier fit lacks."))
    return notes


def _sort_key(sort: str) -> str:
    # A plus that is not escaped reaches us from a query as a space.
    return sort.lstrip("+- ").lower()


def _order(columns: PredictionColumns, sort: str) -> Ints:
    """Ties keep their order and nulls come last, in either direction."""
    stats = columns.get("stats", {})
    sortable = flat_columns(columns) | {stat: fields["predicted"] for stat, fields in stats.items()}
    key = _sort_key(sort)
    if key not in sortable:
        message = unknown_name(
            key, list(dict.fromkeys([*askable_of(side_answered(columns)), *sortable])), "column"
        )
        if key.endswith("_change") and key.removesuffix("_change").removesuffix("_final") in stats:
            raise InvalidInputError.at("sort", f"{key} needs an earlier fit; add `since`", option="since")
        raise InvalidInputError.at("sort", message, option="sort")
    values = _as_numbers(sortable[key])
    return np.argsort(-values if sort.startswith("-") else values, kind="stable")


def _as_numbers(column: Any) -> Floats:
    """Text as its ranks, and a null or an empty cell as NaN."""
    if isinstance(column, np.ndarray) or not any(isinstance(cell, str) for cell in column):
        return np.array(column, float)
    folded = [None if text is None else fold(text) for text in column]
    rank_of = {text: rank for rank, text in enumerate(sorted(filter(None, set(folded))))}
    return np.array([rank_of.get(text or "", np.nan) for text in folded], float)
