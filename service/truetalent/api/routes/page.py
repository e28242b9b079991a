"""The page: its shell and its files. They hold no data, so they are served without a key."""

import mimetypes
import os
from functools import cache
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles

from truetalent.api.service import service_of
from truetalent.limits import MAX_TRADED_SEASONS
from truetalent.plots.assets import STATIC, document, plotly_script, policy
from truetalent.plots.fits import USUAL
from truetalent.plots.form import file_roles
from truetalent.resources import shipped

router = APIRouter(include_in_schema=False)

_POLICY = policy(
    "'self'", "'self'", {"img-src": "'self'", "connect-src": "'self'", "frame-ancestors": "'none'"}
)
_HEADERS = {"Content-Security-Policy": _POLICY, "Referrer-Policy": "no-referrer"}
_MONTHLY = [
    {"through_month": month, "as_of": day, "league": "mlb"}
    for month, day in ((4, "2026-04-30"), (5, "2026-05-31"), (6, "2026-06-30"))
]
_BATTERS = {"file": "simulated_league.csv", "name": "Simulated league"}
_PITCHERS = {"file": "simulated_pitching.csv", "name": "Simulated pitchers"}
# By their buttons. A stored job is known for an example's by its name, its options and its count of players.
_EXAMPLES: dict[str, dict[str, Any]] = {
    "batters": _BATTERS | {"kind": "fit", "submitted": 600, "jobs": _MONTHLY},
    "pitchers": _PITCHERS | {"kind": "fit", "submitted": 400, "jobs": _MONTHLY},
    "backtest": _BATTERS | {"kind": "backtest", "submitted": 1117, "jobs": [{"stat": "woba"}]},
}
# Windows may have .js down as plain text, which a browser won't run.
mimetypes.add_type("text/javascript", ".js")


@router.api_route("/", methods=["GET", "HEAD"])
def page(request: Request) -> Response:
    settings = service_of(request).settings
    return HTMLResponse(_shell(bool(settings.api_keys), settings.max_body_bytes), headers=_HEADERS)


@router.get("/favicon.ico")
def icon() -> Response:
    return FileResponse(STATIC / "icon.svg")


@cache
def _shell(needs_key: bool, max_bytes: int) -> str:
    given = {
        "needsKey": needs_key,
        "maxBytes": max_bytes,
        "options": USUAL.model_dump(include={"level", "thresholds"}),
        "examples": _EXAMPLES,
        "roles": file_roles(),
        "mostTradedSeasons": MAX_TRADED_SEASONS,
    }
    return document("page.html", "truetalent", given)


class PageFiles(StaticFiles):
    """The page's own files, plotly's script and the examples."""

    def __init__(self) -> None:
        super().__init__()
        served = [path for path in STATIC.iterdir() if path.suffix != ".html"]
        served += [plotly_script(), *(shipped(f"examples/{each['file']}") for each in _EXAMPLES.values())]
        self._served = {path.name: path for path in served}

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        found = self._served.get(path)
        return ("", None) if found is None else (str(found), found.stat())

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        # Kept, but asked after each time, so that an upgrade never mixes old files with new.
        response.headers["Cache-Control"] = "no-cache"
        return response
