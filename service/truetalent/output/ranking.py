"""Predictions as the table that people read, the best first."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from truetalent.analysis.columns import PredictionColumns
from truetalent.output.display import Display
from truetalent.output.written import (
    average_text,
    chance_text,
    change_text,
    is_shown,
    percent_text,
    span_text,
    stat_text,
    time_so_far,
)
from truetalent.sides.fields import side_answered
from truetalent.sides.options import PredictOptions
from truetalent.sides.side import Side
from truetalent.sides.stat_table import Askable, askable_of

SLASH_LINE = ("avg", "obp", "slg")
_WORDS = ("Player", "Team", "From his line", "Why", "Flags")

_OUTSIDERS = {"pitcher": " (P)", "position_player": " (position player)"}

Cells = dict[str, list[str]]


def prediction_display(
    columns: PredictionColumns,
    method: str,
    options: PredictOptions,
    notes: Sequence[str],
    top: int | None,
    already_sorted: bool,
    seasons_ahead: int,
) -> Display:
    """One stat leads: it sets the order, and its intervals and steps are shown."""
    stats = columns.get("stats") or {"avg": _average(columns)}
    side = side_answered(columns)
    lead = askable_of(side)[side.asking.leading[0] if side.asking.leading[0] in stats else next(iter(stats))]
    predicted = stats[lead.name]["predicted"]
    rank = -predicted if lead.higher_is_better else predicted
    rows = _Rows((np.arange(len(rank)) if already_sorted else np.argsort(rank, kind="stable"))[:top].tolist())
    alone = list(stats) == ["avg"]
    shown = _who(rows, columns, side) | (
        _hits(rows, columns) if alone else _lines(rows, stats, side, lead, not seasons_ahead)
    )
    is_total = "final" in stats[lead.name]
    for name in ("outcome",) if is_total else ("talent", "outcome"):
        header = name.title() if alone else f"{lead.label} {name}"
        shown[f"{header} {options.level * 100:g}%"] = _spans(rows, stats[lead.name], name, lead)
    legend = list(_legend(stats, side, lead, options, seasons_ahead))
    if seasons_ahead and "chance_playing" in columns and not np.isnan(columns["chance_playing"]).all():
        shown["Plays"] = rows.written(columns["chance_playing"], chance_text)
        legend.append("Plays: the chance that he plays that season. Rates are if he does.")
    if alone:
        shown["Weight"] = rows.written(columns["shrinkage_weight"], percent_text)
        legend.append("Weight: the share of the prediction that comes from the prior, not from this season.")
    shown |= _chances_and_changes(rows, columns, stats, options, not seasons_ahead)
    if skills := stats[lead.name].get("from_observed"):
        shown["From his line"] = _moves_from_his_line(rows, skills, lead)
        legend.append(f"From his line: what each skill does to his {lead.label} so far, as it settles.")
    if steps := stats[lead.name].get("steps"):
        shown["Why"] = _reasons(rows, steps, lead)
        legend.append(f"Why: the league's {lead.label}, then what moved him from it.")
    if any(flags := rows.written(columns["flags"], " ".join)):
        shown["Flags"] = flags
    count = len(predicted)
    among = f"the top {len(rows.order):,} of {count:,}" if len(rows.order) < count else f"all {count:,}"
    return Display(
        f"{_season_text(seasons_ahead)} {'averages' if alone else 'lines'} by {method}: {among}",
        list(shown),
        list(zip(*shown.values(), strict=True)),
        [place for place, name in enumerate(shown) if name in _WORDS],
        notes,
        "\n".join(legend),
    )


def _season_text(ahead: int) -> str:
    return {0: "Rest-of-season", 1: "Next season's"}.get(ahead, f"{ahead} seasons ahead:")


def _legend(
    stats: Mapping[str, Any], side: Side, lead: Askable, options: PredictOptions, ahead: int
) -> Iterator[str]:
    if "final" not in stats[lead.name]:
        yield (
            f"Talent: his true {lead.label}. Outcome: what he does over the {side.asking.span_words} to come "
            f"({options.span_of(side):g} unless he has his own)."
        )
    if any("final" in each for each in stats.values()):
        final = "" if ahead else " Final: with what he has so far."
        yield f"Totals are of the games to come, and allow that he may lose his job or get hurt.{final}"


class _Rows:
    def __init__(self, order: list[int]) -> None:
        self.order = order

    def of(self, column: Any) -> list[Any]:
        if isinstance(column, np.ndarray):
            return list(column[self.order].tolist())
        return list(map(column.__getitem__, self.order))

    def written(self, column: Any, write: Callable[..., str], *more: Any) -> list[str]:
        return [write(value, *more) for value in self.of(column)]


def _average(columns: PredictionColumns) -> dict[str, Any]:
    """The columns that every reply has, as those of a stat."""
    steps = [{"step": name, "change": each} for name, each in columns.get("explanation", {}).items()]
    return {**columns, "predicted": columns["predicted_average"], "steps": steps}


def _who(rows: _Rows, columns: PredictionColumns, side: Side) -> Cells:
    who = zip(*(rows.of(columns[name]) for name in ("name", "id", side.outsider)), strict=True)
    shown = {
        "#": list(map(str, range(1, len(rows.order) + 1))),
        "Player": [(name or player) + _OUTSIDERS[side.outsider] * bool(out) for name, player, out in who],
    }
    if "team" in columns:
        shown["Team"] = [team or "" for team in rows.of(columns["team"])]
    header, time, write = time_so_far(columns)
    # As a stat, the same header stands for the playing time to come.
    header += " so far" * (header.lower() in columns.get("stats", ()))
    return shown | {header: rows.written(time, write)}


def _hits(rows: _Rows, columns: PredictionColumns) -> Cells:
    return {
        "H": rows.written(columns["hits"], str),
        "AVG": rows.written(columns["observed_average"], average_text),
        "Predicted": rows.written(columns["predicted_average"], average_text),
    }


def _lines(rows: _Rows, stats: Mapping[str, Any], side: Side, lead: Askable, with_final: bool) -> Cells:
    """His slash line so far, or else the leading stat's, and then each prediction."""
    askable = askable_of(side)
    so_far = SLASH_LINE if stats.keys() >= set(SLASH_LINE) else (lead.name,)
    observed = (rows.written(stats[name]["observed"], stat_text, askable[name]) for name in so_far)
    header = "So far" if len(so_far) > 1 else f"{lead.label} so far"
    shown = {header: list(map("/".join, zip(*observed, strict=True)))}
    for name, each in stats.items():
        stat = askable[name]
        shown[stat.label] = rows.written(each["predicted"], stat_text, stat)
        if "final" in each and with_final:
            shown[f"Final {stat.label}"] = rows.written(each["final"], stat_text, stat)
    return shown


def _spans(rows: _Rows, columns: Mapping[str, Any], name: str, stat: Askable) -> list[str]:
    ends = (rows.of(columns[f"{name}_{end}"]) for end in ("low", "high"))
    return [span_text(low, high, stat) for low, high in zip(*ends, strict=True)]


def _chances_and_changes(
    rows: _Rows,
    columns: PredictionColumns,
    stats: Mapping[str, Any],
    options: PredictOptions,
    with_final: bool,
) -> Cells:
    shown, askable = {}, askable_of(side_answered(columns))
    chances = [(askable[name], value, stats[name]) for name, value in options.thresholds.items()]
    if options.threshold is not None:
        chances.insert(0, (askable["avg"], options.threshold, columns))
    for stat, value, holder in chances:
        header = f"{stat.label} above {stat_text(value, stat)}"
        shown[header] = rows.written(holder["chance_above"], chance_text)
        if "chance_final_above" in holder and with_final:
            shown[f"Final {header}"] = rows.written(holder["chance_final_above"], chance_text)
    for name, each in stats.items():
        if "final_change" in each and with_final:
            shown[f"Final {askable[name].label} change"] = rows.written(
                each["final_change"], change_text, askable[name]
            )
        elif "change" in each:
            shown[f"{askable[name].label} change"] = rows.written(each["change"], change_text, askable[name])
    return shown


def _moves_from_his_line(rows: _Rows, skills: Sequence[Mapping[str, Any]], stat: Askable) -> list[str]:
    """As in "balls in play -.053 (.419 to .340), power +.004 (0.7% to 1.4%)", the largest first."""

    def rate_text(skill: str, rate: float) -> str:
        if skill == "line":
            return stat_text(rate, stat)
        return average_text(rate) if skill == "balls_in_play" else f"{rate:.1%}"

    def text(skill: str, so_far: float, expected: float, change: float) -> str:
        ends = [rate_text(skill, each) for each in (so_far, expected)]
        between = "" if np.isnan(so_far) else f" ({' to '.join(ends)})"
        return f"{skill.replace('_', ' ')} {change_text(change, stat)}{between}"

    moves: list[list[tuple[float, str]]] = [[] for _ in rows.order]
    for entry in skills:
        columns = (rows.of(entry[field]) for field in ("so_far", "expected", "change"))
        for his, so_far, expected, change in zip(moves, *columns, strict=True):
            if not np.isnan(change) and is_shown(change, stat):
                his.append((-abs(change), text(entry["skill"], so_far, expected, change)))
    return [", ".join(words for _, words in sorted(his)) for his in moves]


def _reasons(rows: _Rows, steps: Sequence[Mapping[str, Any]], stat: Askable) -> list[str]:
    """As in "league .318, history +.031, power -.004": the largest first, and none too small to show."""
    names = [step["step"].replace("_", " ") for step in steps]
    reasons = []
    for start, *changes in zip(*(rows.of(step["change"]) for step in steps), strict=True):
        moves = sorted(zip(names[1:], changes, strict=True), key=lambda move: -abs(move[1]))
        parts = [f"{name} {change_text(change, stat)}" for name, change in moves if is_shown(change, stat)]
        reasons.append(", ".join([f"league {stat_text(start, stat)}", *parts]))
    return reasons
