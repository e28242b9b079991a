"""A fit's season and date, and the dates that are refused."""

import json
import pickle
import subprocess
from datetime import UTC, date, datetime, timedelta

import pytest

import truetalent
from benchmarks.rig.leagues import league, league_columns
from benchmarks.rig.processes import TRUETALENT
from tests.board.season import GAMES
from truetalent.analysis import backtesting
from truetalent.errors import InvalidInputError
from truetalent.intake.dating import dating
from truetalent.intake.reading import Reading
from truetalent.jobs import computing
from truetalent.models.method import When
from truetalent.sides.board_options import FitOptions
from truetalent.sides.checks import checked_players
from truetalent.sides.file_options import FileOptions
from truetalent.store import catalog
from truetalent.store.database import open_database
from truetalent.store.forms import FORMAT_VERSION, dump_players, load_fit

PLAYERS = league(30)
OPENING_DAY = [player | {"hits": 0, "at_bats": 0} for player in league(30, history=1)]
NO_YEAR = b"id,H,AB\n" + b"".join(b"p%d,%d,100\n" % (n, 20 + n % 9) for n in range(30))
MONTHS = b"season,month,id,H,AB\n" + b"".join(
    b"2024,%d,p%d,%d,80\n" % (month, n, 17 + (n + month) % 7) for month in (4, 5, 6) for n in range(30)
)
TODAY = datetime.now(UTC).date()


@pytest.fixture(params=["library", "client"])
def fit(request):
    if request.param == "library":
        yield truetalent.fit
    else:
        with truetalent.Client(request.getfixturevalue("server").url) as client:
            yield client.fit


@pytest.mark.parametrize(
    ("players", "options", "season", "as_of"),
    [
        (PLAYERS, {}, None, None),
        (PLAYERS, {"season": 2019}, 2019, None),
        (league_columns(30), {"season": 2019}, 2019, None),
        (NO_YEAR, {"season": 2019}, 2019, None),
        (NO_YEAR, {"as_of": "2024-06-30"}, 2024, "2024-06-30"),
        (PLAYERS, {"as_of": "2024-03-01"}, 2024, "2024-03-01"),
        (PLAYERS, {"as_of": "2024-02-29"}, 2023, "2024-02-29"),
        (PLAYERS, {"as_of": "2024-02-29", "season": 2024}, 2024, "2024-02-29"),
        (PLAYERS, {"as_of": "2024-06-30", "season": 3}, 3, "2024-06-30"),
        (OPENING_DAY, {"as_of": "2024-02-29"}, 2024, "2024-02-29"),
        (OPENING_DAY, {"as_of": "2023-12-01"}, 2024, "2023-12-01"),
        (OPENING_DAY, {"as_of": "2023-12-01", "season": 2024}, 2024, "2023-12-01"),
        (MONTHS, {}, 2024, None),
        (MONTHS, {"as_of": "2024-06-01"}, 2024, "2024-06-01"),
        (MONTHS, {"as_of": "2025-01-15"}, 2024, "2025-01-15"),
        (MONTHS, {"through_month": 5}, 2024, "2024-05-31"),
        (MONTHS, {"through_month": 4, "as_of": "2024-03-30"}, 2024, "2024-03-30"),
        (MONTHS.replace(b"2024,", b"2162,"), {"through_month": 5}, 2162, None),
        (GAMES, {}, 2026, "2026-05-08"),
        (GAMES, {"through_month": 5}, 2026, "2026-05-31"),
    ],
    ids=lambda value: "" if isinstance(value, list | bytes) else str(value)[:50],
)
def test_the_season_and_the_day(fit, players, options, season, as_of):
    reply = fit(players, **options).to_dict()
    assert (reply["season"], reply["as_of"]) == (season, as_of)


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        (PLAYERS, {"as_of": "2062-06-30"}, "still to come"),
        (PLAYERS, {"as_of": str(TODAY + timedelta(3))}, "still to come"),
        (PLAYERS, {"as_of": "0026-06-30"}, "write the year in full"),
        (GAMES.replace(b"2026", b"2062"), {}, "a game on 2062-05-08"),
        (GAMES, {"as_of": "2026-05-07"}, "through_date=2026-05-07"),
        (MONTHS, {"as_of": "2024-05-31"}, "through_month=5"),
        (MONTHS, {"as_of": "2025-06-30"}, "season 2024"),
        (PLAYERS, {"as_of": "2023-12-01", "season": 2024}, "season 2024"),
        (OPENING_DAY, {"as_of": "2023-06-01", "season": 2024}, "season 2024"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_day_that_cannot_be_is_refused(fit, players, options, words):
    with pytest.raises(InvalidInputError, match=words):
        fit(players, **options)


def test_tomorrow_is_today_somewhere_and_a_month_ends_today_at_the_latest():
    reading, today = Reading(checked_players(PLAYERS), [], 2024), date(2024, 6, 10)
    assert dating(reading, FitOptions(), FileOptions(through_month=6), today).as_of == "2024-06-10"
    assert dating(reading, FitOptions(as_of="2024-06-11"), None, today).as_of == "2024-06-11"
    with pytest.raises(InvalidInputError):
        dating(reading, FitOptions(as_of="2024-06-12"), None, today)


def test_the_command_takes_a_season_with_json(tmp_path):
    (file := tmp_path / "body.json").write_text(json.dumps({"players": PLAYERS}))
    command = [*TRUETALENT, "board", file, "--season", "2019", "--as-of", "2024-06-30"]
    assert "season 2019" in subprocess.run(command, capture_output=True, text=True).stderr


def test_the_season_reaches_the_model_by_every_way(server, monkeypatch):
    assert pickle.loads(pickle.dumps(truetalent.fit(PLAYERS, season=2019).home.fitted)).when.season == 2019
    engine, players = open_database(server.database_url), checked_players(PLAYERS)
    job = catalog.read(engine, "fit", server.fit(PLAYERS, season=2020)["id"])
    engine.dispose()
    assert load_fit(job, players).when.season == 2020

    seasons, fit_population = [], computing.fit_population

    def watched(players, model, when):
        seasons.append(when.season)
        return fit_population(players, model, when)

    monkeypatch.setattr(computing, "fit_population", watched)
    monkeypatch.setattr(backtesting, "fit_population", watched)
    computing.compute(
        computing.Task("id", "fit", {}, dump_players(players), FORMAT_VERSION, False, When(2021))
    )
    truetalent.backtest(MONTHS, through_month=5, models=["naive"])
    assert seasons == [2021, 2024]
