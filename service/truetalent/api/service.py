"""What the routes share."""

import sqlalchemy as sa
from fastapi import Request

from truetalent.api.fit_cache import FitCache
from truetalent.api.metrics import Metrics
from truetalent.api.waiting import Waiters
from truetalent.jobs.submitting import Submitter
from truetalent.settings import Settings
from truetalent.store.upkeep import Upkeep


class Service:
    def __init__(self, settings: Settings, engine: sa.Engine) -> None:
        self.settings, self.engine = settings, engine
        self.submitter = Submitter(engine, settings.max_queued_jobs)
        self.waiters = Waiters(engine)
        self.fits = FitCache(engine, settings.max_players)
        self.metrics = Metrics()
        self.upkeep = Upkeep(engine)


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service
