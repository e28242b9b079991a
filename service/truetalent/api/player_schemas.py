"""Players in JSON Schema, with examples. They describe what `sides.checks` checks."""

from collections.abc import Callable, Collection
from typing import Any

from truetalent.limits import MAX_FEATURES, MAX_HISTORY_LINES, MAX_PLAYERS, MAX_TEXT
from truetalent.sides.fields import FIELDS, HISTORY_FIELDS, LEVELS, MAPPING_FIELDS
from truetalent.sides.side import Field
from truetalent.sides.stat_table import STATS

Schema = dict[str, Any]


def reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def players_schema(*, backtest: bool) -> Schema:
    player = "BacktestPlayer" if backtest else "Player"
    records = {"type": "array", "items": reference(player), "maxItems": MAX_PLAYERS}
    return {
        "anyOf": [records, reference(f"{player}Columns")],
        "description": "Records, or equal-length columns.",
    }


def player_components() -> dict[str, Schema]:
    components = {"EarlierSeason": _object(HISTORY_FIELDS.values())}
    for title, fields in (
        ("Player", [field for field in FIELDS.values() if not field.backtest_only]),
        ("BacktestPlayer", list(FIELDS.values())),
    ):
        record = _object(fields)
        columns: Schema = {name: _array(each) for name, each in record["properties"].items()}
        for name in columns.keys() & MAPPING_FIELDS:
            columns[name] = {"anyOf": [columns[name], _mapping(FIELDS[name], _array)]}
        components |= {title: record, f"{title}Columns": record | {"properties": columns}}
    # /predict also takes a bare id.
    for title in "Player", "PlayerColumns":
        line = {"required": components[title].pop("required")}
        components[title]["anyOf"] = [line, {"required": ["id"]}]
    return components


def _value(field: Field) -> Schema:
    text = {"type": "string", "maxLength": MAX_TEXT}
    within = {"minimum": field.low, "maximum": field.high}
    if field.name in MAPPING_FIELDS:
        return _mapping(field, dict)
    schemas: dict[str, Schema] = {
        "id": {"anyOf": [text, {"type": "integer"}]},
        "text": {"enum": list(field.choices)} if field.choices else text,
        "flag": {"enum": [True, False, 1, 0]},
        "count": {"type": "integer", **within},
        "whole": {"type": "integer", **within},
        "number": {"type": "number", **within},
        "level": {"enum": list(LEVELS)},
        "history": _array(reference("EarlierSeason")) | {"maxItems": MAX_HISTORY_LINES},
    }
    return schemas[field.kind]


def _array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _mapping(field: Field, shaped: Callable[[Schema], Schema]) -> Schema:
    def number(high: float) -> Schema:
        return shaped({"type": ["number", "null"], "minimum": field.low, "maximum": high})

    if field.kind == "named":
        return {"type": "object", "additionalProperties": number(field.high), "maxProperties": MAX_FEATURES}
    stats = {name: number(stat.ceiling) for name, stat in STATS.items()}
    return {"type": "object", "properties": stats, "additionalProperties": False}


def _object(fields: Collection[Field]) -> Schema:
    properties = {
        field.name: (_value(field) if field.required else {"anyOf": [_value(field), {"type": "null"}]})
        | {"description": field.meaning}
        for field in fields
    }
    return {
        "type": "object",
        "properties": properties,
        "required": [field.name for field in fields if field.required],
        "additionalProperties": False,
    }


# Eight of Efron and Morris's (1975) players: hits in their first 45 at-bats of 1970, and later counts.
_LINES = {
    "Clemente": (18, 127, 367),
    "Robinson": (17, 127, 426),
    "Howard": (16, 144, 521),
    "Johnstone": (15, 61, 275),
    "Santo": (11, 137, 510),
    "Campaneris": (9, 159, 558),
    "Munson": (8, 129, 408),
    "Alvis": (7, 14, 70),
}
_PLAYERS = [
    {"id": name.lower(), "name": name, "hits": hits, "at_bats": 45} for name, (hits, *_) in _LINES.items()
]
_SCORED = [
    player | {"later_hits": hits, "later_at_bats": at_bats}
    for player, (_, hits, at_bats) in zip(_PLAYERS, _LINES.values(), strict=True)
]
EXAMPLES: dict[str, Schema] = {
    "FitRequest": {"name": "1970", "players": _PLAYERS},
    "BacktestRequest": {
        "name": "1970",
        "players": _SCORED,
        "models": [{}, {"method": "eb_ml"}, {"method": "naive"}],
    },
    "PredictRequest": {"fit": "1970", "players": [{"id": "call-up", "hits": 3, "at_bats": 15}]},
    "CompareRequest": {"fit": "1970", "a": "clemente", "b": "munson"},
    "TradeRequest": {
        "sides": [[{"fit": "mlb", "player": "s539", "seasons": 3}], [{"fit": "mlb", "player": "s218"}]]
    },
}
