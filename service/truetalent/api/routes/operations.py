"""What the service offers, and how it is doing."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from truetalent import schemas
from truetalent.api.openapi import described
from truetalent.api.service import service_of
from truetalent.api.threads import query
from truetalent.api.views import json_response
from truetalent.models.registry import DEFAULT_METHOD, METHODS
from truetalent.store.heartbeats import live_workers

router = APIRouter(tags=["service"])


@router.get("/methods", **described(schemas.Methods))
async def methods() -> Response:
    """Each method, what it is for, and the options that it takes."""
    listed = [
        {
            "name": name,
            "summary": each.summary,
            "default": name == DEFAULT_METHOD,
            "options": dict(each.options),
        }
        for name, each in METHODS.items()
    ]
    return json_response({"methods": listed})


@router.get("/health/live", **described(schemas.Liveness, public=True))
async def live() -> Response:
    """The process answers."""
    return json_response({"status": "ok"})


@router.get("/health/ready", **described(schemas.Readiness, public=True))
async def ready(request: Request) -> Response:
    """The database answers. With no live worker, stored fits still predict, so this is still 200."""
    workers = await query(live_workers, service_of(request).engine)
    return json_response({"status": "ok", "workers": len(workers)})


@router.get("/metrics", **described("text/plain"))
async def metrics(request: Request) -> Response:
    """Prometheus metrics."""
    return Response(await query(service_of(request).metrics.text), media_type=CONTENT_TYPE_LATEST)
