"""What the service offers, and how it is doing."""

from contextlib import suppress

import sqlalchemy as sa
from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from truetalent import schemas
from truetalent.api.metrics import job_gauges
from truetalent.api.openapi import described
from truetalent.api.service import service_of
from truetalent.api.threads import query
from truetalent.api.views import json_response
from truetalent.models.registry import described_methods
from truetalent.store.database import AWAY
from truetalent.store.heartbeats import live_workers

router = APIRouter(tags=["service"])

# Prometheus gives up after ten.
GAUGES_SECONDS = 4


@router.get("/methods", **described(schemas.Methods))
async def methods() -> Response:
    """Each method, what it is for, and the options that it takes."""
    return json_response({"methods": described_methods()})


@router.get("/health/live", **described(schemas.Liveness, public=True))
async def live() -> Response:
    """The process answers."""
    return json_response({"status": "ok"})


@router.get("/health/ready", **described(schemas.Readiness, public=True))
async def ready(request: Request) -> Response:
    """The database answers. With no live worker, stored fits still predict, so this is still 200."""
    service = service_of(request)
    service.upkeep.require_sound()
    workers = await query(live_workers, service.engine)
    return json_response({"status": "ok", "workers": len(workers)})


@router.get("/metrics", **described("text/plain"))
async def metrics(request: Request) -> Response:
    """Prometheus metrics."""
    service, gauges = service_of(request), []
    with suppress(TimeoutError, sa.exc.DatabaseError, *AWAY):
        service.upkeep.require_sound()
        gauges = await query(job_gauges, service.engine, seconds=GAUGES_SECONDS)
    return Response(service.metrics.text(gauges), media_type=CONTENT_TYPE_LATEST)
