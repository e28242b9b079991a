"""The board and the trajectory, over HTTP."""

import csv
import io
import json
import shutil
from functools import cache
from pathlib import Path

import pytest
import sqlalchemy as sa

from benchmarks.rig.leagues import league
from benchmarks.rig.processes import Server
from tests.board.season import approx, league_on, new_name
from tests.data import ROOT
from truetalent import schemas
from truetalent.store.database import open_database
from truetalent.store.tables import snapshots

DAYS = {4: "2026-05-01", 5: "2026-05-08", 6: "2026-05-15"}


@cache
def followed(server):
    """A name, and its fits' ids by week. The middle week came last, and sim0 missed the first."""
    name = new_name()
    sent = {week: league_on(week)[week == 4 :] for week in (4, 6, 5)}
    return name, {
        week: server.fit(players[::-1] if week == 5 else players, name=name, as_of=DAYS[week])["id"]
        for week, players in sent.items()
    }


def get(server, path, **query):
    reply = server.http.get(f"/fits/{path}", params=query)
    assert reply.status_code == 200, reply.text
    return reply.json()


def shown(server, **query):
    return get(server, f"{followed(server)[0]}/players", **query)["predictions"]


def numbers(players):
    return [int(player["id"].removeprefix("sim")) for player in players]


def rows_of(table):
    return list(csv.DictReader(io.StringIO(table.content.decode("utf-8-sig"))))


def by_id(server, fit, **options):
    return {player["id"]: player for player in server.predict(fit, **options)["predictions"]}


def test_the_board_is_the_prediction_of_the_fits_own_players(each_server):
    name, fits = followed(each_server)
    expected = each_server.predict(name, stats=["obp", "woba"], explain=True, thresholds={"woba": 0.3})
    for reference in (name, fits[6]):
        assert (
            get(each_server, f"{reference}/players", stats="obp,woba", explain=1, thresholds="woba:0.3")
            == expected
        )


def test_players_are_picked_by_team_position_and_id(server):
    assert numbers(shown(server, team="bos")) == [n for n in range(70) if n % 5 in (1, 2)]
    assert numbers(shown(server, team="Red Sox")) == numbers(shown(server, team="bos"))
    assert numbers(shown(server, position="SS")) == [n for n in range(70) if n % 7 < 3]
    assert numbers(shown(server, position=["OF", "2"], team="NYY")) == [10, 17, 25, 32, 45, 52, 60, 67]
    assert numbers(shown(server, team='["Miami, FL"]', limit=2)) == [3, 8]
    reply = get(server, f"{followed(server)[0]}/players", ids="sim9,nobody,sim2,sim9")
    assert numbers(reply["predictions"]) == [9, 2]
    assert (reply["warnings"][-1]["code"], reply["warnings"][-1]["ids"]) == ("unmatched_players", ["nobody"])


def test_a_filter_that_finds_nobody_says_what_there_is(server):
    name, fits = followed(server)
    reply = get(server, f"{name}/players", team="LAD", sort="-woba_change", since=fits[4], explain=True)
    assert reply["predictions"] == []
    assert "'BOS', 'FL', 'Miami'" in reply["notes"][-1]


def test_sorting_comes_before_the_limit_and_shows_its_stat(server):
    everyone = shown(server, stats="woba")
    best = sorted(everyone, key=lambda player: -player["stats"]["woba"]["predicted"])
    assert shown(server, sort="-woba", limit=5) == best[:5]
    assert shown(server, sort="woba", limit=1) == best[-1:]
    for sort, first in (("team", "BOS"), ("-team", "NYY/BOS")):
        teams = [player["team"] for player in shown(server, sort=sort)]
        assert (teams[0], teams[-1]) == (first, None)


@pytest.mark.parametrize(
    ("since", "week"), [("2026-05-01", 4), ("2026-05-07", 4), ("2026-05-14", 5), (None, 4)]
)
def test_since_gives_each_stat_its_change(each_server, since, week):
    name, fits = followed(each_server)
    reply = get(each_server, f"{name}/players", since=since or fits[week], stats="avg", sort="-woba_change")
    schemas.Board.model_validate_json(json.dumps(reply), strict=True)
    assert reply["since"] == {"fit": fits[week], "as_of": DAYS[week]}
    before, players = by_id(each_server, fits[week], stats=["avg", "woba"]), reply["predictions"]
    if week == 4:
        called_up = players.pop()
        assert (called_up["id"], called_up["stats"]["woba"]["change"]) == ("sim0", None)
    for player in players:
        for stat, now in player["stats"].items():
            assert now["change"] == pytest.approx(
                now["predicted"] - before[player["id"]]["stats"][stat]["predicted"], abs=1e-12
            )
    changes = [player["stats"]["woba"]["change"] for player in players]
    assert changes == sorted(changes, reverse=True)


def test_the_last_sent_of_a_days_fits_replaces_the_other(server):
    name = new_name()
    _, mended, last = (server.fit(league(30), name=name, as_of=DAYS[week])["id"] for week in (4, 4, 5))
    assert get(server, f"{name}/players", since=DAYS[4])["since"]["fit"] == mended
    assert [point["fit"] for point in get(server, f"{name}/players/sim1")["trajectory"]] == [mended, last]


def test_since_is_never_a_later_fit(server):
    _, fits = followed(server)
    last_year, this_year = (server.fit(league(30), season=season)["id"] for season in (2025, 2026))
    for fit, since in (fits[4], DAYS[6]), (fits[4], fits[6]), (last_year, this_year):
        reply = server.http.get(f"/fits/{fit}/players", params={"since": since})
        assert (reply.status_code, "later than this one" in reply.text) == (422, True)
    assert get(server, f"{fits[6]}/players", since="2026-12-31")["since"]["fit"] == fits[6]


def test_every_column_of_the_csv_can_be_sorted_by(server):
    players = league_on(4)
    players[:3] = [
        player | {"future_at_bats": own} for player, own in zip(players, (100, 9, 20), strict=False)
    ]
    fit = server.fit(players)["id"]
    query = {"thresholds": "hr_rate:0.03", "threshold": 0.3, "since": fit}

    def table(**more):
        reply = server.http.get(f"/fits/{fit}/players", params=query | more, headers={"Accept": "text/csv"})
        assert reply.status_code == 200, reply.text
        return rows_of(reply)

    columns = list(table(explain=True, stats="woba")[0])
    assert {"flags", "explanation.history", "woba_step_league", "future_at_bats"} < set(columns)
    for column in columns:
        cells = [row[column] for row in table(sort=f"-{column}")]
        is_text = column in ("id", "name", "team", "position", "pitcher", "flags")
        filled = sorted(filter(None, cells), key=str.lower if is_text else float, reverse=True)
        assert cells == filled + [""] * (len(cells) - len(filled)), column


def test_the_board_as_csv_and_as_columns(server):
    name, fits = followed(server)
    query = {"since": fits[5], "team": "NYY", "sort": "-avg", "limit": 3}
    table = server.http.get(f"/fits/{name}/players", params=query, headers={"Accept": "text/csv"})
    rows = rows_of(table)
    columns = shown(server, shape="columns", **query)
    assert [row["id"] for row in rows] == columns["id"] == [player["id"] for player in shown(server, **query)]
    assert [float(row["avg_change"]) for row in rows] == columns["stats"]["avg"]["change"]


@pytest.mark.parametrize(
    ("query", "option"),
    [
        ("sort=wobba", "sort"),
        ("sort=-woba_change", "since"),
        ("since=last-week", "since"),
        ("since=2026-13-01", "since"),
        ("stats=vorp", "stats"),
        ("limit=0", "limit"),
        ("teams=NYY", None),
    ],
)
def test_a_bad_option_is_named(server, query, option):
    reply = server.http.get(f"/fits/{followed(server)[0]}/players?{query}")
    assert (reply.status_code, reply.json()["errors"][0]["option"]) == (422, option)


def test_what_is_not_there(server):
    name, _ = followed(server)
    for path in (
        "none/players",
        "none/players/sim1",
        f"{name}/players/nobody",
        f"{name}/players?since=2026-04-30",
    ):
        assert server.http.get(f"/fits/{path}").status_code == 404, path
    unnamed = server.fit(league(30))["id"]
    assert server.http.get(f"/fits/{unnamed}/players?since=2026-05-01").status_code == 422
    assert [point["fit"] for point in get(server, f"{unnamed}/players/sim1")["trajectory"]] == [unnamed]


def test_a_trajectory_is_each_fits_prediction_by_date(each_server):
    name, fits = followed(each_server)
    expected = {week: by_id(each_server, fit, stats=["woba", "k_rate"]) for week, fit in fits.items()}
    for player in expected[6]:
        reply = get(each_server, f"{name}/players/{player}", stats="woba,k_rate")
        assert [(point["fit"], point["as_of"], point["prediction"]) for point in reply["trajectory"]] == [
            (fits[week], day, approx(expected[week][player]))
            for week, day in DAYS.items()
            if player in expected[week]
        ]
    schemas.Trajectory.model_validate_json(json.dumps(reply), strict=True)
    table = each_server.http.get(f"/fits/{name}/players/sim1?stats=woba", headers={"Accept": "text/csv"})
    assert [(row["as_of"], float(row["woba_predicted"])) for row in rows_of(table)] == [
        (day, approx(expected[week]["sim1"]["stats"]["woba"]["predicted"])) for week, day in DAYS.items()
    ]
    by_name = get(each_server, f"{fits[4]}/players/sim hitter 7")
    assert by_name["trajectory"][-1]["prediction"] == approx(by_id(each_server, name)["sim7"])


def test_a_row_number_is_not_followed_but_a_name_is(server):
    name, lines = new_name(), [{"hits": 20 + n, "at_bats": 100 + n} for n in range(20)]
    lines[0]["name"] = "José Sim"
    first, second = (server.fit(players, name=name)["id"] for players in (lines, lines[::-1]))
    named, nameless = (get(server, f"{name}/players/{row}")["trajectory"] for row in (20, 5))
    assert [(point["fit"], point["prediction"]["id"]) for point in named] == [(first, "1"), (second, "20")]
    assert [point["fit"] for point in nameless] == [second]
    board = get(server, f"{name}/players", since=first, ids="20,5")
    assert [player["stats"]["avg"]["change"] for player in board["predictions"]] == [
        pytest.approx(0, abs=1e-6),
        None,
    ]
    assert board["warnings"][-1]["code"] == "matched_by_name"


def test_a_stat_that_only_some_fits_can_give(server):
    name = new_name()
    hits_only = server.fit(league(30), name=name)["id"]
    assert server.http.get(f"/fits/{name}/players/sim1?stats=woba").status_code == 422
    server.fit(league_on(4), name=name)
    reply = get(server, f"{name}/players/sim1", stats="avg,woba")
    assert [list(point["prediction"]["stats"]) for point in reply["trajectory"]] == [["avg"], ["avg", "woba"]]
    (player,) = get(server, f"{name}/players", ids="sim1", stats="avg,woba", since=hits_only)["predictions"]
    assert [stat["change"] is None for stat in player["stats"].values()] == [False, True]


def test_a_fits_exact_name_wins_over_the_routes(each_server):
    name, players = new_name(), league(30)
    players[0]["id"], players[1]["id"] = "a/players/b", "players"
    fit = each_server.fit(players, name=name)["id"]
    for player in ("a/players/b", "players"):
        assert get(each_server, f"{name}/players/{player}")["id"] == player
    for path in (f"{name}/players/sim2", f"{name}/players"):
        assert each_server.fit(league(20), name=path) == get(each_server, path)
    assert len(get(each_server, f"{name}/players/players")["predictions"]) == 20
    assert len(get(each_server, f"{fit}/players")["predictions"]) == 30


def test_deleting_a_fit_takes_it_from_trajectories_and_leaves_nothing(each_server):
    name = new_name()
    kept = each_server.fit(league(40), name=name)["id"]
    gone = each_server.fit([player | {"name": "Soon Released"} for player in league(40)], name=name)["id"]
    engine = open_database(each_server.database_url)

    def chunks():
        with engine.connect() as connection:
            return connection.scalar(sa.select(sa.func.count()).where(snapshots.c.job_id == gone))

    assert chunks() > 0
    each_server.http.delete(f"/fits/{gone}")
    assert chunks() == 0
    engine.dispose()
    assert [point["fit"] for point in get(each_server, f"{name}/players/sim1")["trajectory"]] == [kept]
    if engine.dialect.name == "sqlite":
        files = Path(engine.url.database).parent.iterdir()
        assert not any(b"Soon Released" in file.read_bytes() for file in files)


def test_a_fit_of_format_1_is_in_its_names_trajectory(tmp_path):
    shutil.copy(ROOT / "tests/stored/format_1/simulated.sqlite", tmp_path)
    with Server(f"sqlite:///{tmp_path}/simulated.sqlite") as server:
        old = server.predict("rich")
        new = server.fit(league_on(4), name="rich")["id"]
        first, again = (get(server, "rich/players/sim1")["trajectory"] for _ in range(2))
        assert first == again
        assert [point["fit"] for point in first] == [old["fit"], new]
        assert first[0]["prediction"] == old["predictions"][1]
        assert get(server, old["fit"])["stats"] == ["avg"]
