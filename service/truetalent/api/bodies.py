"""A request's body, JSON or a file, to options and players."""

import hashlib
import json
from codecs import BOM_UTF8
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO
from typing import Any, Generic, TypeVar

from fastapi import Request
from pydantic_core import from_json
from starlette.datastructures import QueryParams

from truetalent.api.access import check_origin
from truetalent.api.threads import FEW_PLAYERS, UNKNOWN_SIZE
from truetalent.api.uploads import FILE_TYPES, FORM_TYPE, uploaded
from truetalent.errors import InvalidInputError, TooLargeError, UnsupportedTypeError, quoted
from truetalent.intake.formats.records import SITE_REPLY, request_body
from truetalent.intake.formats.workbooks import WORKBOOK_STARTS
from truetalent.intake.given import Files
from truetalent.intake.reading import Reading, read_files
from truetalent.limits import MAX_JSON_CONTAINERS, MAX_JSON_VALUES, MAX_OPTIONS
from truetalent.settings import Settings
from truetalent.sides.batting import BATTING
from truetalent.sides.board_options import BoardOptions, FitOptions
from truetalent.sides.checks import checked_players
from truetalent.sides.file_options import FileOptions
from truetalent.sides.option_forms import offered
from truetalent.sides.options import BacktestOptions, CompareOptions, Options, Sided, with_models
from truetalent.sides.players import Players

Asked = TypeVar("Asked", bound=Options)

JSON_TYPE = "application/json"
_QUERIED = (FitOptions, FileOptions, BoardOptions, CompareOptions, BacktestOptions)


@dataclass(frozen=True)
class Body:
    data: bytes
    # Of a file or a form; None for a request in JSON.
    file_type: str | None
    query: bytes
    max_players: int

    @property
    def size(self) -> int:
        """Roughly how many players' work it is. No file is little work, since a workbook unpacks."""
        if self.file_type is None:
            return len(self.data) // 100
        if any(start in self.data for start in WORKBOOK_STARTS):
            return UNKNOWN_SIZE
        return FEW_PLAYERS + 1 + len(self.data) // 50

    def digest(self) -> str:
        digest = hashlib.sha256(self.query + b"\n")
        # A form's boundary is drawn afresh each time that it is sent.
        boundary = self.data.lstrip().partition(b"\r\n")[0] if FORM_TYPE in (self.file_type or "") else b""
        digest.update(self.data.replace(boundary, b"--") if boundary else self.data)
        return digest.hexdigest()

    def opened(self, asked: type[Asked]) -> "Sent[Asked]":
        if self.file_type is None:
            given = self.json()
            players = given.pop("players", None)
        else:
            players, given = self._files(self.file_type)
        given = with_models(given) if issubclass(asked, BacktestOptions) else given
        if not isinstance(players, Files):
            return Sent(asked.read(given, from_text=self.file_type is not None), players, self.max_players)
        of_file = {name: given[name] for name in FileOptions.model_fields if name in given}
        file_options = FileOptions.read(of_file, from_text=True)
        # A fit's season and side are in both.
        own = {name: given[name] for name in given if name in asked.model_fields or name not in of_file}
        return Sent(asked.read(own, from_text=True), players, self.max_players, file_options)

    def _files(self, content_type: str) -> tuple[Any, dict[str, Any]]:
        """The files and options, or the players and options of a request that was sent as a file."""
        files, in_form = uploaded(self.data, content_type)
        given = query_options(self.query, in_form)
        content = files[0].content
        if isinstance(content, bytes) and (body := request_body(content)) is not None:
            players = body.pop("players")
            return files if len(files) > 1 else players, body | given
        return files, given

    def json(self) -> dict[str, Any]:
        if self.query:
            name = next(iter(QueryParams(self.query)), "")[:40]
            raise InvalidInputError.at(name, "is in the query, which is for files; put it in the JSON body")
        # A shorter body can't hold too much to parse.
        if len(self.data) > MAX_JSON_CONTAINERS:
            self._check_counts()
        given = _decoded(self.data.removeprefix(BOM_UTF8))
        if not isinstance(given, dict):
            raise InvalidInputError.at(None, 'The body must be an object, such as {"players": [...]}.')
        return given

    def _check_counts(self) -> None:
        count = self.data.count
        # Roughly, with room for an option that names the field. The exact count comes after parsing.
        if count(b'"at_bats"') - count(b'"seasons_ago"') > 1.1 * self.max_players + 2000:
            raise TooLargeError(f"More than the limit of {self.max_players:,} players were sent; send fewer.")
        if count(b"{") + count(b"[") > MAX_JSON_CONTAINERS or count(b",") > MAX_JSON_VALUES:
            raise TooLargeError(
                f"The body holds more than {MAX_JSON_VALUES:,} values or {MAX_JSON_CONTAINERS:,} objects and "
                f"arrays; send less, and at most {self.max_players:,} players."
            )


@dataclass
class Sent(Generic[Asked]):
    """Checked options, and players not yet read: which columns of a file to read depends on the model."""

    options: Asked
    # Records, columns, files, or None.
    given: Any
    max_players: int
    file_options: FileOptions | None = None

    def players(self, covariates: Iterable[str] | None, fitted: Players | None = None) -> Reading:
        """Call it once: it lets go of the parsed JSON, which takes many times the memory of the columns.

        `fitted` are the players of the fit that these are sent to.
        """
        given, self.given = self.given, None
        backtest = isinstance(self.options, BacktestOptions)
        if given is None:
            raise InvalidInputError.at(
                "players", "is required; send a list of players or an object of arrays"
            )
        if (of_file := self.file_options) is None:
            side = self.options.side_of_records if isinstance(self.options, Sided) else BATTING
            players = checked_players(
                given,
                side=side if fitted is None else fitted.side,
                backtest=backtest,
                bare_ids=fitted is not None,
                max_players=self.max_players,
            )
            return Reading(players, [])
        of_file, level = (of_file, None) if fitted is None else (of_file.sent_to(fitted.side), fitted.level)
        return read_files(given, of_file, list(covariates or ()), backtest, self.max_players, level)


async def receive_body(request: Request, settings: Settings, *, files: bool = True) -> Body:
    content_type = request.headers.get("content-type", "")
    media_type = content_type.partition(";")[0].strip().lower()
    accepted = (JSON_TYPE, *FILE_TYPES, FORM_TYPE) if files else (JSON_TYPE,)
    if media_type not in accepted:
        raise UnsupportedTypeError(
            f"Content-Type is {quoted(media_type)}; send one of {', '.join(accepted)}."
        )
    if media_type == FORM_TYPE:
        check_origin(request.headers, settings)
    data = await _received(request)
    is_file = media_type != JSON_TYPE or (files and SITE_REPLY.match(data))
    return Body(data, content_type if is_file else None, request.scope["query_string"], settings.max_players)


async def _received(request: Request) -> bytes:
    """The gate bounds it. `request.body()` would hold it twice, and then until the reply."""
    encoding = request.headers.get("content-encoding", "").strip().lower()
    if encoding not in ("", "identity"):
        raise UnsupportedTypeError(f"Content-Encoding is {quoted(encoding)}; send the body uncompressed.")
    received = BytesIO()
    async for part in request.stream():
        received.write(part)
    return received.getvalue()


def _decoded(data: bytes) -> Any:
    """NaN and lone surrogates are let through here, so that they are refused by row and field."""
    try:
        try:
            return from_json(data, allow_inf_nan=True, cache_strings="keys")
        except ValueError as error:
            if "hex escape" not in str(error):
                raise
            return json.loads(data)
    except (ValueError, RecursionError) as error:
        reason = str(error).replace("recursion limit exceeded", "it nests more than 200 deep")
        raise InvalidInputError.at(None, f"The body is not valid JSON in UTF-8: {reason}. Mend it.") from None


def query_options(query: bytes, in_form: Iterable[tuple[str, str]] = ()) -> dict[str, Any]:
    """A list is written with commas, or by repeating its name, or as JSON."""
    parameters = QueryParams([*QueryParams(query).multi_items(), *in_form])
    given: dict[str, Any] = {}
    for name in list(parameters)[: MAX_OPTIONS + 1]:
        values = parameters.getlist(name)
        option = next((offered(each)[name] for each in _QUERIED if name in each.model_fields), None)
        if len(values) > 1 and not (option and option.repeats):
            raise InvalidInputError.at(name[:40], "is in the query twice; give it once")
        text = ",".join(values)
        given[name] = _listed(name, text) if option and option.form == "names" else text
    return given


def _listed(name: str, text: str) -> Any:
    if not text.startswith("["):
        return [part.strip() for part in text.split(",") if part.strip()]
    try:
        return from_json(text)
    except ValueError as error:
        raise InvalidInputError.at(name, f"is not valid JSON ({error}); mend it, or list names") from None
