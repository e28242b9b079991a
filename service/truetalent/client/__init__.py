"""The service's routes as typed methods."""

from collections.abc import Iterator, Mapping
from functools import partial
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any, Self, TypeVar
from urllib.parse import quote
from uuid import uuid4

import httpx
import orjson

from truetalent import errors, schemas
from truetalent.analysis.columns import PredictionColumns
from truetalent.client.reading import Reply, error_of, read_reply, understood
from truetalent.client.sending import query_text, request_body
from truetalent.hosts import is_this_machine
from truetalent.intake.given import opened
from truetalent.output.replies import columns_in
from truetalent.results.backtests import Backtest
from truetalent.results.board import Board, Trajectory
from truetalent.results.comparisons import Comparison, comparison_request
from truetalent.results.fits import Fit
from truetalent.results.predictions import Predictions
from truetalent.results.trades import Trade, sides_given
from truetalent.sides.board_options import BoardOptions
from truetalent.sides.fields import SIDES
from truetalent.sides.options import PredictOptions, Shaped, with_models
from truetalent.sides.stat_table import leading_stat
from truetalent.sides.values import plain

if TYPE_CHECKING:
    from truetalent.plots.figure import Figure

Job = TypeVar("Job", Fit, Backtest)

_WORTH_RETRYING = (429, 502, 503, 504)
_LONGEST_PAUSE = 30


class Client:
    """A connection to a truetalent server.

    `players` and options are given as to `truetalent.fit`. A request that fails on the way, or finds the
    server busy, is tried `retries` more times; a submission keeps one idempotency key, so it runs once.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        api_key: str | None = None,
        *,
        timeout: float = 120,
        retries: int = 4,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        if not url.startswith(("http://", "https://")):
            raise errors.InvalidInputError.at("url", "must start with http:// or https://")
        if api_key and not (api_key.isascii() and api_key.isprintable() and api_key == api_key.strip()):
            raise errors.InvalidInputError.at(
                "api_key", "must be printable ASCII, with no space at either end"
            )
        headers = {"Authorization": f"Bearer {api_key}"} if api_key else {}
        try:
            # Given a transport, httpx uses no proxy. One has no business with this machine's own traffic.
            transport = transport or (httpx.HTTPTransport() if is_this_machine(httpx.URL(url).host) else None)
            self._http = httpx.Client(base_url=url, headers=headers, timeout=timeout, transport=transport)
        except (ValueError, httpx.InvalidURL):
            # Not httpx's own words, which quote the address with any password.
            message = "can't be reached as it is written, or through the proxy that is set; check both"
            raise errors.InvalidInputError.at("url", message) from None
        self._timeout, self._retries = timeout, retries

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        """Results hold their client, and may be pickled. The key must not go with them."""
        return Client, (str(self._http.base_url.copy_with(userinfo=b"")),)

    def fit(
        self, players: Any, *, wait: float = 600, idempotency_key: str | None = None, **options: Any
    ) -> Fit:
        """Submit a fit, and wait up to `wait` seconds for it. With 0 it comes back at once, unfinished."""
        return self._submit("fit", Fit, request_body(*opened(players, options)), wait, idempotency_key)

    def backtest(
        self, players: Any, *, wait: float = 3600, idempotency_key: str | None = None, **options: Any
    ) -> Backtest:
        source, given = opened(players, options)
        body = request_body(source, with_models(given))
        return self._submit("backtest", Backtest, body, wait, idempotency_key)

    def predict(self, fit: str | schemas.FitSummary, players: Any = None, **options: Any) -> Predictions:
        """Predict `players`, or everyone who was submitted to the fit, which is an id, a name or a fit."""
        source, given = opened(players, options)
        as_columns = Shaped.read({"shape": given.get("shape")}).wants_columns(isinstance(players, Mapping))
        given |= {"fit": _reference(fit), "shape": "columns"}
        response = self._send("POST", "/predict", **request_body(source, given))
        result = self._predictions(response, given, as_columns=as_columns)
        again = partial(self._predict_again, source, given | {"fit": result.fit})
        return result.of_fit(partial(self._fit_reply, result.fit), again)

    def compare(self, fit: str | schemas.FitSummary, *players: Any, **options: Any) -> Comparison:
        """Unless `stat` is given, it is the one by which tables rank: wOBA if the fit gives that."""
        if options.get("stat") is None:
            known = self.get_fit(fit) if isinstance(fit, str) else fit
            options["stat"] = leading_stat(known.stats, SIDES[known.side])
        body = request_body(None, plain(comparison_request(players, options) | {"fit": _reference(fit)}))
        response = self._send("POST", "/compare", **body)
        with understood(response):
            return Comparison.of(orjson.loads(response.content))

    def trade(self, *sides: Any, fit: str | schemas.FitSummary | None = None, **options: Any) -> Trade:
        """Each side lists what it gets, as for `truetalent.trade`. A fit is an id, a name or a fit."""
        given = [list(map(_traded, side)) for side in sides_given(sides or tuple(options.pop("sides", ())))]
        body = request_body(None, plain(options | {"sides": given, "fit": fit and _reference(fit)}))
        response = self._send("POST", "/trade", **body)
        with understood(response):
            return Trade.of(orjson.loads(response.content))

    def board(self, fit: str | schemas.FitSummary, since: Any = None, **options: Any) -> Board:
        """A fit's own players, by ids, team, position, sort and limit, with the options of `predict`.

        `since` is an earlier fit, its id or a date, and adds each stat's `change`.
        """
        asked = BoardOptions.read(plain(options))
        query = BoardOptions.given_in(asked) | {"shape": "columns"}
        if since is not None:
            query["since"] = _reference(since)
        response, head = self._under(fit, "/players", query)
        with understood(response):
            result = Board.of_columns(
                head,
                columns_in(head),
                asked,
                as_columns=asked.wants_columns(False),
                already_sorted=asked.sets_order,
            )
        again = partial(self._predict_again, {"id": result.columns["id"]}, {"fit": result.fit})
        return result.of_fit(partial(self._fit_reply, result.fit), again)

    def trajectory(self, fit: str | schemas.FitSummary, player: str | int, **options: Any) -> Trajectory:
        """His prediction in each fit under this name, or under this fit's name. The one option is `stats`."""
        # Escaping its dots keeps an id such as `..` from being read as a step in the path.
        path = "/players/" + quote(str(player), safe="", errors="replace").replace(".", "%2E")
        response, reply = self._under(fit, path, plain(options))
        with understood(response):
            return Trajectory.of(reply)

    def get_fit(self, fit: str | schemas.FitSummary) -> Fit:
        return self._job(Fit, self._send("GET", _path("fit", fit)))

    def get_backtest(self, backtest: str | schemas.BacktestSummary) -> Backtest:
        return self._job(Backtest, self._send("GET", _path("backtest", backtest)))

    def fits(
        self, name: str | None = None, page_size: int = 1000, search: str | None = None
    ) -> Iterator[schemas.ListedFit]:
        """Every fit, newest first, fetched a page at a time. `search` is part of a name."""
        for page in self._pages("/fits", schemas.FitPage, page_size, name=name, search=search):
            yield from page.fits

    def backtests(
        self, name: str | None = None, page_size: int = 1000, search: str | None = None
    ) -> Iterator[schemas.ListedBacktest]:
        for page in self._pages("/backtests", schemas.BacktestPage, page_size, name=name, search=search):
            yield from page.backtests

    def delete_fit(self, fit: str | schemas.FitSummary) -> None:
        """Delete a fit, given by id, and cancel it if it is unfinished."""
        self._send("DELETE", _path("fit", fit))

    def delete_backtest(self, backtest: str | schemas.BacktestSummary) -> None:
        self._send("DELETE", _path("backtest", backtest))

    def backtest_figures(self, backtest: Backtest) -> "list[Figure]":
        from truetalent.plots.figure import Figure

        response = self._send("GET", "/plots" + _path("backtest", backtest))
        with understood(response):
            return [Figure(**figure) for figure in orjson.loads(response.content)["figures"]]

    def backtest_report(self, backtest: Backtest, title: str | None) -> bytes:
        query = {"title": title} if title else {}
        return self._send("GET", "/reports" + _path("backtest", backtest), params=query).content

    def methods(self) -> list[schemas.MethodInfo]:
        return read_reply(schemas.Methods, self._send("GET", "/methods")).methods

    def ready(self) -> schemas.Readiness:
        return read_reply(schemas.Readiness, self._send("GET", "/health/ready"))

    def _under(
        self, fit: str | schemas.FitSummary, path: str, options: Mapping[str, Any]
    ) -> tuple[httpx.Response, dict[str, Any]]:
        """GET a path under a fit. If that is another fit's name, it is asked again under the id."""
        query = {name: query_text(name, value) for name, value in options.items() if value is not None}
        response = self._send("GET", _path("fit", fit) + path, params=query)
        with understood(response):
            reply = orjson.loads(response.content)
        shadowed = "groups" in reply and isinstance(fit, str)
        return self._under(self.get_fit(fit), path, options) if shadowed else (response, reply)

    def _job(self, shape: type[Job], response: httpx.Response) -> Job:
        with understood(response):
            return shape.of(orjson.loads(response.content)).kept_in(self)

    def _predictions(self, response: httpx.Response, given: Mapping[str, Any], **how: Any) -> Predictions:
        """From a reply in columns, which are the quicker to send. `given` are the options that it answers."""
        options = PredictOptions.read(
            {name: given.get(name) for name in PredictOptions.model_fields}, from_text=True
        )
        with understood(response):
            head = orjson.loads(response.content)
            return Predictions.of_columns(head, columns_in(head), options, **how)

    def _predict_again(
        self, source: Any, given: Mapping[str, Any], options: PredictOptions
    ) -> PredictionColumns:
        asked = {**given, **options.model_dump(include=set(PredictOptions.model_fields), exclude_none=True)}
        return self._predictions(self._send("POST", "/predict", **request_body(source, asked)), asked).columns

    def _fit_reply(self, fit: str) -> dict[str, Any]:
        return self.get_fit(fit).to_dict()

    def _submit(self, kind: str, shape: type[Job], body: dict[str, Any], wait: float, key: str | None) -> Job:
        if key is not None and not (key.isascii() and key.isprintable()):
            raise errors.InvalidInputError.at("idempotency_key", "must be printable ASCII")
        deadline = monotonic() + wait
        # The server answers the moment that the job ends, so only a long one needs asking again.
        held = int(min(wait, self._timeout / 2, 20))
        prefer = f"wait={held}" if held > 0 else "respond-async"
        headers = body["headers"] | {"Idempotency-Key": key or str(uuid4()), "Prefer": prefer}
        job = self._job(shape, self._send("POST", f"/{kind}", **body | {"headers": headers}))
        pause = 0.05
        while wait and job.status in ("queued", "running"):
            if monotonic() > deadline:
                message = (
                    f"The {kind} {job.id} is still {job.status} after {wait:g} s; ask for it later by id."
                )
                raise errors.NotReadyError(message)
            sleep(pause)
            pause = min(pause * 1.5, 1)
            job = self._job(shape, self._send("GET", _path(kind, job)))
        if job.status == "failed":
            raise errors.NotReadyError(f"The {kind} {job.id} failed: {job.error}")
        return job

    def _pages(self, path: str, shape: type[Reply], size: int, **filters: str | None) -> Iterator[Reply]:
        query = {"limit": str(size)} | {name: text for name, text in filters.items() if text is not None}
        while True:
            yield (page := read_reply(shape, self._send("GET", path, params=query)))
            if not (cursor := getattr(page, "next", None)):
                return
            query["cursor"] = cursor

    def _send(self, method: str, path: str, **request: Any) -> httpx.Response:
        attempt = 0
        while True:
            pause = 0.2 * 2**attempt
            try:
                response = self._http.request(method, path, **request)
            except httpx.RequestError as error:
                if attempt >= self._retries:
                    where = self._http.base_url.copy_with(userinfo=b"")
                    message = (
                        f"No answer from {where} ({error!r}); check the address, and that it is serving."
                    )
                    raise errors.UnavailableError(message) from error
            else:
                # A deletion whose answer was lost finds nothing the second time.
                if response.is_success or (method == "DELETE" and attempt and response.status_code == 404):
                    return response
                if attempt >= self._retries or response.status_code not in _WORTH_RETRYING:
                    raise error_of(response)
                asked = response.headers.get("Retry-After", "")
                pause = int(asked) if asked.isdecimal() else pause
            sleep(min(pause, _LONGEST_PAUSE))
            attempt += 1


def _reference(job: str | schemas.Job) -> str:
    return job.id if isinstance(job, schemas.Job) else job


def _traded(entry: Any) -> Any:
    return (
        {**entry, "fit": _reference(entry["fit"])} if isinstance(entry, Mapping) and "fit" in entry else entry
    )


def _path(kind: str, job: str | schemas.Job) -> str:
    if (reference := _reference(job)) in ("", ".", ".."):
        raise errors.NotFoundError(f"There is no {kind} {reference!r}; give its id or name.")
    return f"/{kind}s/{quote(reference, safe='', errors='replace')}"
