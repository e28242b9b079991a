"""Stored jobs as the routes show them."""

import json
import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from fastapi import Request, Response

from truetalent.output.backtests import stored_findings
from truetalent.output.replies import timestamp, to_json, worth_details
from truetalent.sides.notes import Note, told
from truetalent.store.catalog import Row
from truetalent.store.forms import lasting_notes, load_notes

CSV_TYPE = "text/csv"
_QUALITY = re.compile(r";\s*q\s*=\s*([0-9]*\.?[0-9]+)")
# Two such headers stay within the 4 KB that nginx allows for all of them by default.
_HEADER_BYTES, _IDS_IN_A_HEADER = 1600, 10
# For what an earlier release did not record.
_EARLIER_DETAILS: dict[str, Any] = {"side": "batting", "season": None, "file_options": {}, "stats": ["avg"]}


def summary(job: Row) -> dict[str, Any]:
    return {
        "id": job.id,
        "name": job.name,
        "status": job.status,
        "created_at": timestamp(job.created_at),
        "finished_at": job.finished_at and timestamp(job.finished_at),
        "attempts": job.attempts,
        "model" if job.kind == "fit" else "options": job.options,
        "submitted": job.submitted,
        "error": job.error,
    } | ({"as_of": job.as_of} | _EARLIER_DETAILS | (job.details or {}) if job.kind == "fit" else {})


def list_entry(job: Row) -> dict[str, Any]:
    """Only a list says which job holds its name, since a finished job's own reply never changes."""
    short = {name: value for name, value in summary(job).items() if name != "matching"}
    return short | {"holds_name": bool(job.holds_name)}


def whole(job: Row, notes: tuple[Note, ...] = (), *, by_name: bool = False) -> dict[str, Any]:
    own_notes = lasting_notes(job) if by_name else load_notes(job.notes)
    if job.kind == "fit":
        found = {
            "matching": (job.details or {}).get("matching", []),
            **worth_details(job.results),
            "groups": job.results,
        }
    else:
        found = stored_findings(job.results)
    return summary(job) | told([*notes, *own_notes]) | found


def json_response(body: Any) -> Response:
    return Response(to_json(body), media_type="application/json")


def csv_response(table: bytes, job_id: str, notes: list[Note]) -> Response:
    return Response(table, 200, csv_headers(job_id, notes), CSV_TYPE)


def csv_headers(job_id: str, notes: list[Note]) -> dict[str, str]:
    """A table has no place for notes and warnings, so they go in headers, within what proxies allow."""
    short = [replace(note, message=note.message[:400], ids=note.ids[:_IDS_IN_A_HEADER]) for note in notes]
    headers = {f"Truetalent-{name.title()}": _first(items) for name, items in told(short).items()}
    return {"Truetalent-Id": job_id, **headers}


def _first(items: list[Any]) -> str:
    """As many as fit in a header, as a JSON list."""
    shown: list[Any] = []
    for item in items:
        if len(json.dumps([*shown, item])) <= _HEADER_BYTES:
            shown.append(item)
    return json.dumps(shown)


def wants_csv(request: Request) -> bool:
    return _prefers_csv(",".join(request.headers.getlist("accept")))


@lru_cache(maxsize=16)
def _prefers_csv(accept: str) -> bool:
    """Each type has the quality of the narrowest range that covers it. A tie goes to the narrower range."""
    qualities = {}
    for offer in accept.lower().split(","):
        quality = _QUALITY.search(offer)
        qualities[offer.partition(";")[0].strip()] = float(quality[1]) if quality else 1.0

    def rank(*ranges: str) -> tuple[float, int]:
        named = ((qualities[each], -width) for width, each in enumerate(ranges) if each in qualities)
        return next(named, (0, 0))

    csv = rank(CSV_TYPE, "text/*", "*/*")
    return csv[0] > 0 and csv > rank("application/json", "application/*", "*/*")
