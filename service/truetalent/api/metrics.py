"""Prometheus metrics. Requests are counted by this process; jobs and workers are read from the database."""

from collections.abc import Iterator

import sqlalchemy as sa
from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric

from truetalent.jobs.submitting import QUEUES
from truetalent.store import statistics
from truetalent.store.heartbeats import live_workers

_BUCKETS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)


class Metrics:
    def __init__(self) -> None:
        self._gauges: list[Metric] = []
        self._registry = registry = CollectorRegistry()
        self._requests = Counter(
            "truetalent_requests", "Requests answered.", ["method", "route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "truetalent_request_seconds", "Time to answer.", ["route"], buckets=_BUCKETS, registry=registry
        )
        self._series: dict[tuple[str, str, int], tuple[Counter, Histogram]] = {}
        ProcessCollector(registry=registry)
        registry.register(self)

    def count_request(self, method: str, route: str, status: int, seconds: float) -> None:
        key = method, route, status
        if key not in self._series:
            self._series[key] = self._requests.labels(*key), self._seconds.labels(route)
        counter, histogram = self._series[key]
        counter.inc()
        histogram.observe(seconds)

    def text(self, gauges: list[Metric]) -> bytes:
        """`gauges` are the database's, and none if it did not answer."""
        self._gauges = gauges
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("truetalent_database_up", "Whether the database answers.", bool(self._gauges))
        yield from self._gauges


def job_gauges(engine: sa.Engine) -> list[Metric]:
    waiting = statistics.waiting(engine)
    recent = statistics.finished_within(engine, 3600)
    by_queue = {(queue,): waiting.get(queue, (0, 0.0)) for queue in QUEUES}
    by_kind = {(kind,): recent.get(kind, (0, 0.0, 0.0)) for kind in ("fit", "backtest")}
    gauges: list[Metric] = []
    for name, text, label, rows, column in (
        ("queue_depth", "Jobs waiting for a worker.", "queue", by_queue, 0),
        ("queue_age_seconds", "How long the oldest has waited.", "queue", by_queue, 1),
        ("jobs_failed", "Jobs that failed in the last hour.", "kind", by_kind, 0),
        ("job_seconds_mean", "Mean run time in the last hour.", "kind", by_kind, 1),
        ("job_seconds_max", "Longest run time in the last hour.", "kind", by_kind, 2),
    ):
        gauges.append(gauge := GaugeMetricFamily(f"truetalent_{name}", text, labels=[label]))
        for labels, row in rows.items():
            gauge.add_metric(labels, row[column])
    workers = len(live_workers(engine))
    return [*gauges, GaugeMetricFamily("truetalent_live_workers", "Workers with a heartbeat.", workers)]
