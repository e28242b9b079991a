"""How time and memory grow from 25,000 to 250,000 players, each time in a fresh process."""

from concurrent.futures import ThreadPoolExecutor, wait

import psutil

import truetalent
from benchmarks import league, staffs
from benchmarks.rig.leagues import league_columns
from benchmarks.rig.processes import Server, peak_bytes
from benchmarks.tables import duration
from benchmarks.timing import Post, in_fresh_process, seconds

HEADER = ("work", "25,000", "250,000", "growth in time", "peak memory", "held before")


def rows(new_database):
    gmleb = {"method": "gmleb", "covariates": ["pitcher", "projection"]}
    works = {
        "library, three earlier seasons, as records": lambda count: in_fresh_process(in_library, count),
        "library, pitchers, with totals and wins": lambda count: in_fresh_process(of_pitchers, count),
        "HTTP, hits alone": lambda count: over_http(new_database(), league_columns(count)),
        "HTTP, `gmleb` with a feature": lambda count: over_http(
            new_database(), league_columns(count, features=True), **gmleb
        ),
    }
    for name, work in works.items():
        (small, _, _), (large, *memory) = map(work, (25_000, 250_000))
        megabytes = (f"{each / 1e6:,.0f} MB" for each in memory)
        yield name, duration(small), duration(large), f"{large / small:.1f}×", *megabytes


def in_library(count):
    return _measured(league.records(count, seasons=3), league.THREE_STATS)


def of_pitchers(count):
    majors = {"side": "pitching", "league": "mlb", "as_of": "2025-06-30"}
    return _measured(staffs.records(count, seasons=2), ["era", "ip", "so", "war"], **majors)


def _measured(players, stats, **options):
    """The time, the process's peak memory, and what it held beforehand, which is mostly the records."""
    truetalent.fit(players[:600], **options).predict(stats=stats)
    before = psutil.Process().memory_info().rss
    taken = seconds(lambda: truetalent.fit(players, **options).predict(stats=stats))
    return taken, peak_bytes("self"), before


def over_http(database_url, columns, **model):
    """The same, of the API, the worker and its children together."""
    with Server(database_url) as server, ThreadPoolExecutor() as pool:
        server.fit(league_columns())
        processes = [psutil.Process(server.process.pid), *server.descendants()]
        fit = Post(f"{server.url}/fit", {"players": columns, "name": "large"} | model)
        predict = Post(f"{server.url}/predict", {"players": columns, "fit": "large"})
        before = peak = _held_bytes(processes)
        work = pool.submit(seconds, lambda: (fit(), predict()))
        while not wait([work], timeout=0.05).done:
            peak = max(peak, _held_bytes(processes))
        return work.result(), peak, before


def _held_bytes(processes):
    """What they hold between them, with shared libraries counted once. Linux only."""
    return sum(each.memory_full_info().pss for each in processes)
