"""Players in JSON Schema, with examples. They describe what `sides.checks` checks."""

from collections.abc import Callable, Collection
from typing import Any

from truetalent.limits import MAX_FEATURES, MAX_HISTORY_LINES, MAX_PLAYERS, MAX_TEXT
from truetalent.sides.fields import LEVELS, MAPPING_FIELDS, SIDES, fields_of, history_fields_of
from truetalent.sides.side import Field, Side

Schema = dict[str, Any]
# Of a player, and of a line in his history.
_TITLES = {"batting": ("Player", "EarlierSeason"), "pitching": ("Pitcher", "EarlierPitching")}


def reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def players_schema(*, backtest: bool) -> Schema:
    shapes = []
    for title, _ in _TITLES.values():
        player = f"Backtest{title}" if backtest else title
        records = {"type": "array", "items": reference(player), "maxItems": MAX_PLAYERS}
        shapes += [records, reference(f"{player}Columns")]
    return {"anyOf": shapes, "description": "Records, or equal-length columns, of the fit's side."}


def player_components() -> dict[str, Schema]:
    return {title: schema for side in SIDES.values() for title, schema in _components(side).items()}


def _components(side: Side) -> dict[str, Schema]:
    every, (player, season) = fields_of(side), _TITLES[side.name]
    components = {season: _object(history_fields_of(side).values(), side)}
    for title, fields in (
        (player, [field for field in every.values() if not field.backtest_only]),
        (f"Backtest{player}", list(every.values())),
    ):
        record = _object(fields, side)
        columns: Schema = {name: _array(each) for name, each in record["properties"].items()}
        for name in columns.keys() & MAPPING_FIELDS:
            columns[name] = {"anyOf": [columns[name], _mapping(every[name], _array, side)]}
        components |= {title: record, f"{title}Columns": record | {"properties": columns}}
    # /predict also takes a bare id.
    for title in player, f"{player}Columns":
        schema = components[title]
        schema["anyOf"] = [*schema.get("anyOf", [{"required": schema["required"]}]), {"required": ["id"]}]
        del schema["required"]
    return components


def _value(field: Field, side: Side) -> Schema:
    text = {"type": "string", "maxLength": MAX_TEXT}
    within = {"minimum": field.low, "maximum": field.high}
    if field.name in MAPPING_FIELDS:
        return _mapping(field, dict, side)
    schemas: dict[str, Schema] = {
        "id": {"anyOf": [text, {"type": "integer"}]},
        "text": {"enum": list(field.choices)} if field.choices else text,
        "flag": {"enum": [True, False, 1, 0]},
        "count": {"type": "integer", **within},
        "whole": {"type": "integer", **within},
        "number": {"type": "number", **within},
        "level": {"enum": list(LEVELS)},
        "history": _array(reference(_TITLES[side.name][1])) | {"maxItems": MAX_HISTORY_LINES},
    }
    return schemas[field.kind]


def _array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _mapping(field: Field, shaped: Callable[[Schema], Schema], side: Side) -> Schema:
    def number(high: float) -> Schema:
        return shaped({"type": ["number", "null"], "minimum": field.low, "maximum": high})

    if field.kind == "named":
        return {"type": "object", "additionalProperties": number(field.high), "maxProperties": MAX_FEATURES}
    stats = {name: number(stat.ceiling) for name, stat in side.public_stats.items()}
    return {"type": "object", "properties": stats, "additionalProperties": False}


def _object(fields: Collection[Field], side: Side) -> Schema:
    properties = {
        field.name: (
            _value(field, side) if field.required else {"anyOf": [_value(field, side), {"type": "null"}]}
        )
        | {"description": field.meaning}
        for field in fields
    }
    required = [field.name for field in fields if field.required]
    # Of those that can be worked out from each other, one will do.
    either = [{"required": [name]} for name in side.required if name not in required]
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        **({"anyOf": either} if either else {}),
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
_OF_A_PITCHER = ("games", "games_started", "outs", "hits", "home_runs", "walks", "strikeouts", "earned_runs")
_STAFF = {
    "Sim Ash": (17, 17, 312, 88, 10, 26, 115, 35),
    "Sim Birch": (16, 16, 266, 91, 13, 31, 78, 44),
    "Sim Cedar": (35, 0, 103, 24, 3, 13, 46, 10),
}
_PITCHERS = [{"name": name, **dict(zip(_OF_A_PITCHER, line, strict=True))} for name, line in _STAFF.items()]
# For each request, by name.
EXAMPLES: dict[str, dict[str, Schema]] = {
    "FitRequest": {
        "1970": {"name": "1970", "players": _PLAYERS},
        "staff": {
            "name": "staff",
            "side": "pitching",
            "league": "mlb",
            "games_left": 80,
            "players": _PITCHERS,
        },
    },
    "BacktestRequest": {
        "1970": {"name": "1970", "players": _SCORED, "models": [{}, {"method": "eb_ml"}, {"method": "naive"}]}
    },
    "PredictRequest": {
        "1970": {"fit": "1970", "players": [{"id": "call-up", "hits": 3, "at_bats": 15}]},
        "staff": {"fit": "staff", "role": "reliever"},
    },
    "CompareRequest": {"1970": {"fit": "1970", "a": "clemente", "b": "munson"}},
    "TradeRequest": {
        "staff": {"fit": "staff", "seasons": 2, "sides": [["Sim Ash"], ["Sim Birch", "Sim Cedar"]]}
    },
}
