"""The OpenAPI description. Routes read their own bodies, for speed, so theirs is given here."""

from collections.abc import Iterable

from fastapi import FastAPI, Response
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from truetalent.api.bodies import JSON_TYPE
from truetalent.api.player_schemas import EXAMPLES, Schema, player_components, players_schema, reference
from truetalent.api.problems import PROBLEM_TYPE
from truetalent.api.requests import BacktestRequest, CompareRequest, FitRequest, PredictRequest, TradeRequest
from truetalent.api.uploads import FILE_TYPES, FORM_TYPE
from truetalent.limits import MAX_COMPARED, MAX_TRADED_SEASONS
from truetalent.models.registry import METHODS
from truetalent.schemas import ProblemDetails
from truetalent.sides.file_options import FURTHER_FILES, ROLES, FileOptions
from truetalent.sides.options import ModelOptions, Options

_PROBLEMS = {
    400: "The host name is not allowed.",
    401: "The API key is missing or wrong.",
    403: "Another site's page posted the form.",
    404: "There is no such fit or backtest.",
    409: "It is unfinished, or failed.",
    413: "The request is past a limit.",
    415: "The body's type is not read here.",
    422: "Bad input; `errors` names the row, the field and the remedy.",
    429: "The queue is full; see Retry-After.",
    503: "The database is away, or the server is busy; see Retry-After.",
}
_TEXT = {"schema": {"type": "string"}}
_HEADERS = {
    "Prefer": "`wait=SECONDS` (default 3) or `respond-async`.",
    "Idempotency-Key": "The same request under the same key returns the first job.",
}


def described(
    reply: type[BaseModel] | str | None, *problems: int, csv: bool = False, public: bool = False
) -> Schema:
    """Arguments for a route's decorator. `reply` is its model or, if it is not JSON, its media type."""
    extra: Schema = {"openapi_extra": {"security": []} if public else {}}
    statuses = sorted({400, 503, *problems} | (set() if public else {401}))
    responses: dict[int, Schema] = {
        status: {
            "description": _PROBLEMS[status],
            "content": {PROBLEM_TYPE: {"schema": reference("ProblemDetails")}},
        }
        for status in statuses
    }
    if isinstance(reply, str):
        responses[200] = {"content": {reply: _TEXT}}
        extra["response_class"] = Response
    elif reply is not None:
        responses[200] = {"model": reply, "content": {"text/csv": _TEXT} if csv else {}}
    return {"responses": responses} | extra


def computation(
    request: type[Options], reply: type[BaseModel], *, files: bool = False, csv: bool = False
) -> Schema:
    route = described(reply, 403, 404, 409, 413, 415, 422, csv=files or csv)
    return route | {"openapi_extra": _request(request, files)}


def looking_up(request: type[Options], reply: type[BaseModel], *, csv: bool = False) -> Schema:
    """For a GET, whose options are all in its query."""
    route = described(reply, 404, 409, 422, csv=csv)
    return route | {"openapi_extra": {"parameters": _query_parameters([request], "")}}


def submission(request: type[Options], reply: type[BaseModel], *, csv: bool = False) -> Schema:
    responses = described(reply, 403, 404, 409, 413, 415, 422, 429, csv=csv)["responses"]
    shown = responses.pop(200) | {"headers": {"Location": _TEXT | {"description": "Where it can be read."}}}
    responses[201] = shown | {"description": "Finished."}
    responses[202] = shown | {"description": "Committed, and not yet finished.", "content": {}}
    extra = _request(request, True)
    extra["parameters"] += [
        {"name": name, "in": "header", "description": text} | _TEXT for name, text in _HEADERS.items()
    ]
    return {"status_code": 201, "responses": responses, "openapi_extra": extra}


def _request(request: type[Options], files: bool) -> Schema:
    name = request.__name__
    examples = {title: {"value": body} for title, body in EXAMPLES[name].items()}
    content: Schema = {JSON_TYPE: {"schema": reference(name), "examples": examples}}
    if not files:
        return {"requestBody": {"required": True, "content": content}}
    file = {"type": "string", "format": "binary"}
    parts: Schema = dict.fromkeys(ROLES, file)
    parts |= {role: {"type": "array", "items": file} for role, each in FURTHER_FILES.items() if each.several}
    content |= {media_type: {"schema": file} for media_type in FILE_TYPES}
    content[FORM_TYPE] = {"schema": {"type": "object", "properties": parts, "required": ["players"]}}
    in_query: tuple[type[Options], ...] = (
        request,
        FileOptions,
        *((ModelOptions,) if request is BacktestRequest else ()),
    )
    return {
        "requestBody": {"required": True, "content": content},
        "parameters": _query_parameters(in_query, "Only with a file. "),
    }


def _query_parameters(models: Iterable[type[Options]], preface: str) -> list[Schema]:
    parameters: dict[str, Schema] = {}
    for model in models:
        for name, field in model.model_json_schema()["properties"].items():
            kind = field.get("anyOf", [field])[0]
            # No defaults, which a form would send along with a JSON body.
            schema = {key: value for key, value in kind.items() if key not in ("default", "description")}
            listed = kind["type"] == "array"
            text = f"{preface}{field['description']}{' Comma-separated.' if listed else ''}"
            parameter = {"name": name, "in": "query", "description": text}
            parameters.setdefault(name, parameter | (_TEXT if listed else {"schema": schema}))
    return list(parameters.values())


def _sides_of_trade(player: Schema) -> Schema:
    fields = {
        "fit": {"type": "string", "description": "A fit's id or name. Default: the request's."},
        "player": player,
        "seasons": {"type": "integer", "minimum": 1, "maximum": MAX_TRADED_SEASONS},
    }
    entry = {"type": "object", "properties": fields, "required": ["player"], "additionalProperties": False}
    gets = {"anyOf": [entry, {"type": "string"}, {"type": "integer"}]}
    side = {"type": "array", "items": gets, "minItems": 1, "maxItems": MAX_COMPARED}
    text = f"What each side gets: up to {MAX_COMPARED} players in all."
    return {"type": "array", "items": side, "minItems": 2, "maxItems": MAX_COMPARED, "description": text}


def build_openapi(app: FastAPI) -> Schema:
    document = get_openapi(
        title=app.title, version=app.version, description=app.description, routes=app.routes
    )
    models = (FitRequest, BacktestRequest, PredictRequest, CompareRequest, TradeRequest, ProblemDetails)
    _, found = models_json_schema(
        [(model, "validation") for model in models], ref_template=reference("{model}")["$ref"]
    )
    schemas = found["$defs"]
    for name in ("FitRequest", "ModelOptions"):
        schemas[name]["properties"]["method"]["anyOf"][0] = {"type": "string", "enum": list(METHODS)}
    side = {
        "anyOf": [{"type": "string"}, {"type": "integer"}, reference("Player"), reference("Pitcher")],
        "description": "An id in the fit, a name that only one has, or a player.",
    }
    several = {
        "type": "array",
        "items": side,
        "minItems": 2,
        "maxItems": MAX_COMPARED,
        "description": "Or a and b.",
    }
    for name, fields, required in (
        ("FitRequest", {"players": players_schema(backtest=False)}, ["players"]),
        ("BacktestRequest", {"players": players_schema(backtest=True)}, ["players"]),
        ("PredictRequest", {"players": players_schema(backtest=False)}, ["fit"]),
        ("CompareRequest", {"players": several, "a": side, "b": side}, ["fit"]),
        ("TradeRequest", {"sides": _sides_of_trade(side)}, ["sides"]),
    ):
        schemas[name] |= {"properties": fields | schemas[name]["properties"], "required": required}
    document["components"]["schemas"] |= schemas | player_components()
    document["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    # The empty choice: a server with no keys asks for none.
    document["security"] = [{"key": []}, {}]
    return document
