"""Stored jobs as the routes show them."""

import json
from dataclasses import replace
from typing import Any

from fastapi import Request, Response

from truetalent.batting.notes import Note, told
from truetalent.output.replies import timestamp, to_json
from truetalent.store.catalog import Row
from truetalent.store.forms import load_notes

CSV_TYPE = "text/csv"
# Two such headers stay within the 4 KB that nginx allows for all of them by default.
_HEADER_BYTES, _IDS_IN_A_HEADER = 1600, 10
# What a job's options and results are called in a reply.
_NAMES = {"fit": ("model", "groups"), "backtest": ("options", "results")}


def summary(job: Row) -> dict[str, Any]:
    return {
        "id": job.id,
        "name": job.name,
        "status": job.status,
        "created_at": timestamp(job.created_at),
        "finished_at": job.finished_at and timestamp(job.finished_at),
        "attempts": job.attempts,
        _NAMES[job.kind][0]: job.options,
        "submitted": job.submitted,
        "error": job.error,
    }


def whole(job: Row, notes: tuple[Note, ...] = ()) -> dict[str, Any]:
    return summary(job) | told([*notes, *load_notes(job.notes)]) | {_NAMES[job.kind][1]: job.results}


def json_response(body: Any) -> Response:
    return Response(to_json(body), media_type="application/json")


def csv_response(table: bytes, job_id: str, notes: list[Note]) -> Response:
    """A table has no place for notes and warnings, so they go in headers, within what proxies allow."""
    short = [replace(note, message=note.message[:400], ids=note.ids[:_IDS_IN_A_HEADER]) for note in notes]
    headers = {f"Truetalent-{name.title()}": _first(items) for name, items in told(short).items()}
    return Response(table, 200, {"Truetalent-Id": job_id, **headers}, CSV_TYPE)


def _first(items: list[Any]) -> str:
    """As many as fit in a header, as a JSON list."""
    shown: list[Any] = []
    for item in items:
        if len(json.dumps([*shown, item])) <= _HEADER_BYTES:
            shown.append(item)
    return json.dumps(shown)


def wants_csv(request: Request) -> bool:
    accept = request.headers.get("accept", "").lower()
    if CSV_TYPE not in accept:
        return False
    qualities = {}
    for offer in accept.replace(" ", "").split(","):
        quality = offer.partition(";q=")[2].partition(";")[0]
        # Qualities run from 0 to 1 with at most three decimals, so padded they sort as text.
        qualities[offer.partition(";")[0]] = (quality or "1").replace(".", "").ljust(4, "0")
    return qualities.get(CSV_TYPE, "0000") > qualities.get("application/json", "0000")
