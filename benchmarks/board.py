"""A league that is fitted under one name on every day of a season."""

from datetime import date, timedelta
from functools import partial

from benchmarks.tables import duration
from benchmarks.timing import Post, median_seconds, medians_in_turn, seconds
from tests.analysis.simulated import whole_lines
from tests.processes import Server
from truetalent.store.database import open_database
from truetalent.store.tables import snapshots

PLAYERS, DAYS, OPENING_DAY = 670, 180, date(2026, 3, 30)
STATS = "stats=avg,obp,slg,woba"
HEADER = (
    "database",
    "`POST /fit`, no name",
    "named",
    "board, with `since`",
    "trajectory, after a restart",
    "again",
    "first time, of fits with no snapshot",
)


def row(database_url):
    players = [
        player | {"history": [player["history"][ago % 2] | {"seasons_ago": ago} for ago in range(1, 6)]}
        for player in whole_lines(PLAYERS)
    ]
    with Server(database_url) as server:
        post = partial(Post, f"{server.url}/fit")
        for day in range(DAYS):
            post({"players": players, "name": "mlb", "as_of": str(OPENING_DAY + timedelta(day))})()
        posts = {name: post({"players": players, "name": name}) for name in (None, "other")}
        fits = medians_in_turn(posts, rounds=3, repeats=5).values()

        def trajectory():
            assert len(server.http.get(f"/fits/mlb/players/sim7?{STATS}").json()["trajectory"]) == DAYS

        def board():
            reply = server.http.get(f"/fits/mlb/players?{STATS}&since={OPENING_DAY}&sort=-woba_change")
            assert reply.is_success

        server.terminate()
        server.start()
        cold, warm, movers = seconds(trajectory), median_seconds(trajectory, 9), median_seconds(board, 9)
        _delete_snapshots(database_url)
        return map(duration, (*fits, movers, cold, warm, seconds(trajectory)))


def _delete_snapshots(database_url):
    """As fits stored by release 1 have none."""
    engine = open_database(database_url)
    with engine.begin() as connection:
        connection.execute(snapshots.delete())
    engine.dispose()
