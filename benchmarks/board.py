"""A league that is fitted under one name on every day of a season, and a server that holds many fits."""

from datetime import date, timedelta

import orjson
import sqlalchemy as sa

from benchmarks import league
from benchmarks.rig.processes import Server
from benchmarks.tables import duration
from benchmarks.timing import Post, median_seconds, seconds
from truetalent.store.database import open_database
from truetalent.store.tables import jobs, snapshots

DAYS, OPENING_DAY = 180, date(2026, 3, 30)
STATS = "stats=avg,obp,slg,woba"
MEASURES = (
    "`POST /fit` with a name",
    "board, with `since`",
    "trajectory",
    "the same after a restart",
    "the first over fits stored without their predictions",
    "the newest 50 of 10,000 fits",
    "all 10,000, in ten pages",
)


def column(database_url):
    players, engine = league.records(), open_database(database_url)
    with Server(database_url) as server:
        days = (str(OPENING_DAY + timedelta(day)) for day in range(DAYS))
        posts = (Post(f"{server.url}/fit", {"players": players, "name": "mlb", "as_of": day}) for day in days)
        fit = sorted(map(seconds, posts))[DAYS // 2]

        def get(path, **query):
            return orjson.loads(server.http.get(path, params=query or None).raise_for_status().content)

        def trajectory():
            assert len(get(f"/fits/mlb/players/sim7?{STATS}")["trajectory"]) == DAYS

        def board():
            server.http.get(
                f"/fits/mlb/players?{STATS}&since={OPENING_DAY}&sort=-woba_change"
            ).raise_for_status()

        def every_page():
            cursor = {}
            for _ in range(10):
                cursor = {"cursor": get("/fits", limit=1000, **cursor)["next"]}

        server.terminate()
        server.start()
        cold = seconds(trajectory)
        times = [fit, median_seconds(board, 9), median_seconds(trajectory, 9), cold]
        with engine.begin() as connection:
            # As fits stored by release 1 have none.
            connection.execute(snapshots.delete())
            _copy_a_fit(connection, 10_000 - DAYS)
        times += [seconds(trajectory), median_seconds(lambda: get("/fits"), 9), median_seconds(every_page, 3)]
    engine.dispose()
    return map(duration, times)


def _copy_a_fit(connection, count):
    """Under fifty other names."""
    row = dict(connection.execute(sa.select(jobs).limit(1)).one()._mapping)
    del row["number"]
    copies = [row | {"id": f"copy-{number}", "name": f"league {number % 50}"} for number in range(count)]
    connection.execute(jobs.insert(), copies)
