"""A backtest's reply, with its opening sentence, and its table as columns."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from truetalent.analysis.backtesting import Scored
from truetalent.limits import MAX_TEXT
from truetalent.models.registry import METHODS
from truetalent.output.replies import as_records
from truetalent.output.written import in_points, model_text
from truetalent.sides.stat_table import Askable

Json = dict[str, Any]


def findings(scored: Scored) -> Json:
    """`summary`, `results` and `rows`, as they are stored and answered."""
    results, rows = _labelled(scored.results), None
    if scored.rows:
        predictions = zip((result["label"] for result in results), scored.rows["predictions"], strict=True)
        rows = as_records(scored.rows | {"predictions": dict(predictions)})
    rival = None if scored.rival is None else results[scored.rival]
    winner = min(results, key=lambda result: result["rank"])
    return {
        "summary": _summary(winner, rival, scored.may_be_chance, scored.stat),
        "results": results,
        "rows": rows,
    }


def stored_findings(stored: Json | list[Json]) -> Json:
    """Format 1 kept only a list of results, and an unfinished job has an empty one."""
    if isinstance(stored, dict):
        return stored
    unscored = {"talent_error": None}
    results = _labelled(
        result | unscored | {"seasons": [season | unscored for season in result["seasons"]]}
        for result in stored
    )
    return {"summary": None, "results": results, "rows": None}


def _labelled(results: Iterable[Json]) -> list[Json]:
    labelled, seen = [], Counter[str]()
    for result in results:
        label = _label(result["model"])
        while (times := seen[label]) > 0:
            seen[label] += 1
            label = f"{label} #{times + 1}"
        seen[label] += 1
        labelled.append({"label": label} | result)
    return labelled


def _label(model: Mapping[str, Any]) -> str:
    """A baseline's name, or a method with the options that are not its defaults."""
    if "baseline" in model:
        return str(model["baseline"])
    defaults = METHODS[model["method"]].options
    return model_text({name: value for name, value in model.items() if value != defaults.get(name)})[
        :MAX_TEXT
    ]


def points_unit(stat: Askable) -> str:
    if not in_points(stat):
        return stat.label
    return f"{'percentage points' if stat.is_rate else 'points'} of {stat.label}"


def points_scale(stat: Askable) -> int:
    return 1 if not in_points(stat) else 100 if stat.is_rate else 1000


def points_text(value: float | None, stat: Askable) -> str:
    """As baseball counts them: .0213 is 21.3 points, and in a rate 2.13 percentage points."""
    if value is None:
        return "-"
    places = stat.decimals + 1 if not in_points(stat) else 2 if stat.is_rate else 1
    return f"{value * points_scale(stat):.{places}f}"


def _summary(winner: Json, rival: Json | None, may_be_chance: bool, stat: Askable) -> str:
    name, miss = winner["label"], winner["talent_error"]
    if rival is None:
        return f"{name} had {_typical(miss, stat)}, and there was no other to set it against."
    chance = "may be chance" if may_be_chance else "is unlikely to be chance"
    other, lead = rival["label"], rival["talent_error"] - miss
    # Averages are ranked by an error that weighs every player alike, so the typical misses may not follow.
    if winner["loss"] is not None:
        won = f"{name} won, with the least squared error; the gap to its closest rival, {other}, {chance}."
        return f"{won} It had {_typical(miss, stat)}."
    gap = points_text(lead, stat)
    if not float(gap):
        return f"{name} won with {_typical(miss, stat)}: level with {other}, and any gap {chance}."
    margin = f"{gap} less than its closest rival, {other}"
    return f"{name} won with {_typical(miss, stat)}: {margin}; the gap {chance}."


def _typical(miss: float, stat: Askable) -> str:
    if not miss:
        return "a typical miss too small to tell from luck"
    return f"a typical miss of {points_text(miss, stat)} {points_unit(stat)}, luck aside"


def flat_findings(found: Mapping[str, Any]) -> dict[str, list[Any]]:
    """The rows where they were asked for, and otherwise the pooled scores, with a row for each result."""
    table = list(map(_flat_row, found["rows"]) if found["rows"] else map(_flat_result, found["results"]))
    return {name: [row[name] for row in table] for name in (table[0] if table else ())}


def _flat_row(row: Json) -> Json:
    own = {name: value for name, value in row.items() if name != "predictions"}
    return own | {f"predictions.{label}": value for label, value in row["predictions"].items()}


def _flat_result(result: Json) -> Json:
    model = result["model"]
    named = {
        "label": result["label"],
        "method": model.get("method"),
        "model": model_text(model) if "method" in model else result["label"],
    }
    scores = {
        name: value for name, value in result.items() if name not in ("model", "shrinkage_line", "seasons")
    }
    return named | scores
