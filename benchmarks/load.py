"""The service under many clients, at rest, and past its limits."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks import league
from benchmarks.rig.limits import JSON, PAST_A_LIMIT, cap_memory
from benchmarks.rig.processes import Server, eventually
from benchmarks.tables import duration
from benchmarks.timing import Post, median_seconds, seconds

SECONDS = 5
LEAGUE = {"players": league.records()}
MEASURES = (
    "predictions a second",
    "their median",
    "their 99th percentile",
    "fits a second meanwhile",
    "fits a second from eight clients, one worker",
    "two workers",
    "CPU when idle",
)


def column(new_database):
    throughputs = (fits_a_second(new_database(), workers) for workers in (1, 2))
    return *predictions_under_load(new_database()), *throughputs, idle_share(new_database())


def for_a_while(posts):
    """Each post's times, sent in a loop by a thread of its own."""
    deadline = time.monotonic() + SECONDS

    def loop(post):
        times = []
        while time.monotonic() < deadline:
            times.append(seconds(post))
        return times

    with ThreadPoolExecutor(len(posts)) as pool:
        return list(pool.map(loop, posts))


def predictions_under_load(database_url):
    """Sixteen clients predict one player while another fits without a pause."""
    with Server(database_url) as server:
        body = {
            "fit": server.fit(LEAGUE["players"])["id"],
            "players": league.a_week_later(LEAGUE["players"])[7:8],
        }
        posts = [Post(f"{server.url}/predict", body) for _ in range(16)]
        fits, *clients = for_a_while([Post(f"{server.url}/fit", LEAGUE), *posts])
    times = [each for client in clients for each in client]
    percentiles = statistics.quantiles(times, n=100)
    return (
        f"{len(times) / SECONDS:,.0f}",
        duration(percentiles[49]),
        duration(percentiles[98]),
        f"{len(fits) / SECONDS:.1f}",
    )


def fits_a_second(database_url, workers):
    with Server(database_url, workers=workers) as server:
        eventually(lambda: len(server.logged("worker ready")) == workers)
        posts = [Post(f"{server.url}/fit", LEAGUE) for _ in range(8)]
        began = time.monotonic()
        return f"{sum(map(len, for_a_while(posts))) / (time.monotonic() - began):.1f}"


def idle_share(database_url):
    """Of one core, by `serve` and all its children."""
    with Server(database_url) as server:
        server.fit(LEAGUE["players"])
        time.sleep(3)
        processes = [psutil.Process(server.process.pid), *server.descendants()]
        before = sum(sum(each.cpu_times()[:2]) for each in processes)
        time.sleep(10)
        return f"{(sum(sum(each.cpu_times()[:2]) for each in processes) - before) / 10:.1%}"


def refusal_rows(database_url):
    with Server(database_url) as server:
        cap_memory(server)
        for limit, (route, make, status, _) in PAST_A_LIMIT.items():
            made = make()
            body = made if isinstance(made, str | bytes) else list(made)

            def refused(route=route, body=body, status=status):
                content = iter(body) if isinstance(body, list) else body
                assert server.http.post(route, content=content, headers=JSON).status_code == status

            yield limit, duration(median_seconds(refused, 3))
