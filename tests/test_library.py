import io
import json
import pickle
import subprocess
import sys
from collections import defaultdict

import numpy as np
import pandas as pd
import polars as pl
import pytest

import truetalent
from benchmarks.rig.leagues import league, league_columns, records_of
from tests.data import ROOT, data_file, read_rows
from truetalent import InvalidInputError, schemas
from truetalent.sides.fields import COUNTS

LEAGUE = ROOT / "examples" / "simulated_league.csv"


def averages(players, **options):
    return truetalent.fit(players, **options).predict().columns["predicted_average"].tolist()


COLUMNS = league_columns(80)
SHAPES = {
    "columns": lambda: COLUMNS,
    "arrays": lambda: {name: np.array(column) for name, column in COLUMNS.items()},
    "series": lambda: dict(pd.DataFrame(COLUMNS).items()),
    "a generator": lambda: iter(records_of(COLUMNS)),
    "numpy scalars": lambda: records_of({name: np.array(column) for name, column in COLUMNS.items()}),
    "pandas": lambda: pd.DataFrame(COLUMNS),
    "pandas, indexed": lambda: pd.DataFrame(COLUMNS).set_index("id"),
    "pandas, nullable": lambda: pd.DataFrame(COLUMNS).convert_dtypes().assign(strikeouts=pd.NA),
    "pandas, floats": lambda: pd.DataFrame(COLUMNS).astype({"hits": "float32"}).assign(home_runs=np.nan),
    "polars": lambda: pl.DataFrame(COLUMNS).with_columns(strikeouts=None),
    "polars, lazy": lambda: pl.DataFrame(COLUMNS).rename({"hits": "H", "at_bats": "AB"}).lazy(),
    "bytes": lambda: pl.DataFrame(COLUMNS).write_csv().encode(),
    "an open file": lambda: io.StringIO(pd.DataFrame(COLUMNS).to_csv()),
}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_every_shape_predicts_as_records_do(shape):
    assert (
        truetalent.fit(shape()).predict().to_csv() == truetalent.fit(records_of(COLUMNS)).predict().to_csv()
    )


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frame_may_hold_history_and_features(frame):
    players = league(80, history=2, features=True)
    del players[3]["history"]
    assert averages(frame(players)) == averages(players)
    model = {"method": "eb_ml", "covariates": ("projection",)}
    flat = league_columns(80) | {"projection": [player["features"]["projection"] for player in players]}
    assert averages(frame(flat), **model) == averages(frame(players), **model) == averages(players, **model)


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv])
def test_a_frame_goes_through_the_files_intake(read):
    assert averages(read(LEAGUE), season=2025, through_month=5) == averages(
        LEAGUE, season=2025, through_month=5
    )


def test_rows_of_a_frame_of_our_own_fields_are_players_even_if_namesakes():
    players = [player | {"name": "Al Ash"} for player in league(30)]
    assert averages(pd.DataFrame(players).drop(columns="id")) == averages(players)


@pytest.mark.parametrize("cell", ["a\0b", "a\ud800b", ["a"]])
def test_a_frames_unstorable_cell_is_refused(cell):
    frame = pd.DataFrame({"name": pd.Series(["Al Ash", cell], dtype=object), "H": [1, 2], "AB": [30, 40]})
    with pytest.raises(InvalidInputError) as raised:
        truetalent.fit(frame)
    assert raised.value.errors[0].field == "name"


def records_with_history(rows, key, season, through_month):
    """Built apart from the intake, as a user would."""
    counts = [name for name in COUNTS if name in rows[0]]
    years = defaultdict(lambda: defaultdict(lambda: dict.fromkeys(counts, 0)))
    known = {}
    for row in rows:
        ago = season - int(row["season"])
        if ago > 0 or (ago == 0 and int(row["month"]) <= through_month):
            for count in counts:
                years[row[key]][ago][count] += int(row[count])
            if ago == 0:
                age = int(row.get("age", 0)) or None
                known[row[key]] = {"pitcher": row["pitcher"] == "1", "age": age, "team": row.get("team")}
    return [
        {"id": player, **facts, **years[player][0]}
        | {"history": [{"seasons_ago": ago, **line} for ago, line in years[player].items() if ago]}
        for player, facts in known.items()
    ]


def test_a_file_of_several_seasons_predicts_as_records_with_history_do():
    rows = pl.read_csv(LEAGUE, infer_schema=False).to_dicts()
    records = records_with_history(rows, "id", 2026, 5)
    from_records = averages(records, as_of="2026-05-31")
    assert averages(LEAGUE, through_month=5) == pytest.approx(from_records, abs=1e-12)
    assert averages(records) != averages([player | {"history": []} for player in records])


def test_and_so_does_a_real_one():
    records = records_with_history(read_rows("mlb_monthly.csv"), "player_id", 2010, 6)
    from_file = averages(data_file("mlb_monthly.csv"), season=2010, through_month=6)
    assert from_file == pytest.approx(averages(records, as_of="2010-06-30"), abs=1e-12)


def test_thursdays_export_finds_mondays_players_by_name():
    monday = pd.read_csv(LEAGUE).drop(columns="id")
    fit = truetalent.fit(monday)
    known = next(player for player in fit.predict() if player.pitcher and player.at_bats)
    (again,) = fit.predict(f"Player,AB,H\n{known.name.upper()}*,{known.at_bats},{known.hits}".encode())
    assert (again.id, again.pitcher) == (known.id, True)


def test_results_have_the_routes_shapes():
    fit = truetalent.fit(league(60), method="eb_ml", name="sim")
    assert (fit.name, fit.submitted, fit.model["method"], fit.groups[0].group) == ("sim", 60, "eb_ml", "all")
    result = fit.predict([{"hits": 0, "at_bats": 0}], threshold=0.3, explain=True)
    assert schemas.Predictions.model_validate(result.to_dict()).predictions == result.predictions
    assert schemas.Fit.model_validate(fit.to_dict()).model_dump() == fit.model_dump()
    assert pickle.loads(pickle.dumps(used := truetalent.fit(league(30)).predict())) == used
    assert fit.predict().model_dump()["predictions"][0]["id"] == fit.predict().predictions[0]["id"] == "sim0"
    assert result["predictions"][0]["observed_average"] is None
    assert fit.predict({"hits": [1], "at_bats": [9]}).predictions["hits"] == [1]
    assert fit.compare({"hits": 120, "at_bats": 300}, {"hits": 60, "at_bats": 300}).expected_extra_hits > 0


def test_a_fits_schema_names_the_fields_that_it_is_written_with():
    schema = truetalent.Fit.model_json_schema(mode="serialization")
    assert schema["properties"].keys() == schemas.Fit.model_fields.keys()


def test_results_turn_into_frames():
    result = truetalent.fit(league(60)).predict(explain=True)
    scores = truetalent.backtest(league(later=True), models=["naive", "wlse"])
    for convert in ("to_pandas", "to_polars"):
        frame = getattr(result, convert)()
        assert frame["predicted_average"].to_list() == [player.predicted_average for player in result]
        assert getattr(scores, convert)()["rank"].to_list() == [each.rank for each in scores.results]


def test_results_print_short_and_users_text_stays_text():
    players = league(60)
    players[0] |= {"name": "<script>\x1b[2J", "hits": 200, "at_bats": 300, "pitcher": False}
    fit = truetalent.fit(players)
    result = fit.predict()
    assert "the top 20 of 60" in repr(result)
    assert "\x1b" not in repr(result)
    assert "&lt;script&gt;" in result._repr_html_()
    assert result._repr_html_().count("<tr>") == 21
    assert "population of 60" in repr(fit)


def test_a_json_file_is_a_body_whose_options_can_be_overridden(tmp_path):
    path = tmp_path / "body.json"
    path.write_text(json.dumps({"name": "sim", "method": "eb_mm", "players": league(40)}))
    assert truetalent.fit(path).model["method"] == "eb_mm"
    assert truetalent.fit(path, method="eb_ml").model["method"] == "eb_ml"


@pytest.mark.parametrize(
    ("players", "options", "cause"),
    [
        (league(30), {"methd": "gmleb"}, "did you mean 'method'"),
        (league(30), {"through_month": 6}, "is for files"),
        ([{"hits": np.nan, "at_bats": 9}], {}, "row 1, hits: is missing"),
        (pd.DataFrame({"H": [1, None], "AB": [9, 9]}), {}, "row 2, H: is empty"),
        (pd.DataFrame(), {}, "no header"),
        ("no such file.csv", {}, "check the path"),
        (None, {}, "must be a list"),
    ],
)
def test_bad_input(players, options, cause):
    with pytest.raises(InvalidInputError, match=cause):
        truetalent.fit(players, **options)


def test_a_backtest_shares_options_among_models_and_reports_progress():
    heard = []
    scores = truetalent.backtest(
        league(later=True),
        models=["eb_ml", "gmleb"],
        min_at_bats=50,
        progress=lambda *step: heard.append(step),
    )
    assert [result.model["min_at_bats"] for result in scores.results] == [50, 50]
    assert heard == [(1, 2), (2, 2)]


def test_the_library_loads_no_web_or_database_package():
    script = f"""
import sys, truetalent
assert "numpy" not in sys.modules
fit = truetalent.fit({str(LEAGUE)!r})
repr(fit.predict()), list(fit.predict()), fit.compare("s1", "s2"), truetalent.__version__
truetalent.backtest({str(LEAGUE)!r}, models=["naive"])
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    heavy = {"fastapi", "starlette", "uvicorn", "httpx", "sqlalchemy", "dbos", "psycopg", "pandas", "polars"}
    assert "numpy" in loaded.split()
    assert heavy.isdisjoint(loaded.split())
