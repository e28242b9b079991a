"""Stored jobs as the routes show them."""

import json
from typing import Any

from fastapi import Request, Response

from truetalent.output.replies import timestamp, to_json
from truetalent.store.catalog import Row

CSV_TYPE = "text/csv"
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


def whole(job: Row, notes: tuple[str, ...] = ()) -> dict[str, Any]:
    return summary(job) | {"notes": [*notes, *job.notes], _NAMES[job.kind][1]: job.results}


def json_response(body: Any) -> Response:
    return Response(to_json(body), media_type="application/json")


def csv_response(table: bytes, job_id: str, notes: list[str]) -> Response:
    """A table has no place for notes, so the first of them go in a header, within what proxies allow."""
    shown: list[str] = []
    for note in notes:
        if len(json.dumps([*shown, note[:400]])) > 3000:
            break
        shown.append(note[:400])
    return Response(table, 200, {"Truetalent-Id": job_id, "Truetalent-Notes": json.dumps(shown)}, CSV_TYPE)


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
