"""Files by command, library, client and HTTP; and advice that works in each. Everyone here is invented."""

import json
import re
import shlex

import pandas as pd
import pytest
from typer.testing import CliRunner

import truetalent
from benchmarks.rig.leagues import league
from tests.data import data_file
from tests.intake.exports import EXPORTS, totals
from tests.intake.files import read, workbook
from truetalent.cli import app

WAIT = {"Prefer": "wait=100"}
GOOD = "Name,AB,H\nAl Ash,90,30\nBo Birch,80,20\n"
SHEETS = workbook({name: [["Name", "AB", "H"], ["Al Ash", 90, 30]] for name in "AB"})
KOREAN = "선수명,타수,안타\n김가나,90,30\n박다라,80,20"
# Each kind of refusal that an option settles.
REFUSED = {
    "a second period": ("Name,Home_AB,Home_H,Away_AB,Away_H\nAl Ash,40,12,30,5", "columns"),
    "counts twice": ("Name,AB,H,SO,AB,H,SO\nAl Ash,40,12,3,30,5,4", "columns"),
    "names under an unknown header": ("Who is it,AB,H\nAl Ash,40,12\nBo Birch,30,5", "columns"),
    "one id for two men": ("id,Name,AB,H\n7,Al Ash,40,12\n7,Bo Birch,30,5", "columns"),
    "classes": ("Name,Year,AB,H\nAl Ash,2026,50,20\nBo Birch,2027,50,12\nCy Oak,2028,40,10", "columns"),
    "a repeated row": (GOOD + "Al Ash,9,1", "repeated_rows"),
    "totals to date": ("Name,Date,AB,H\nAl Ash,Apr 9,9,3\nAl Ash,Apr 20,30,8", "repeated_rows"),
    "totals by month": ("Name,Month,AB,H\nAl Ash,4,90,25\nAl Ash,5,190,55", "repeated_rows"),
    "two lines of a game": ("Name,game_id,AB,H\nAl Ash,1,4,1\nAl Ash,1,5,1", "repeated_rows"),
    "an impossible line": (GOOD + "Cy Oak,3,4", "skip_bad_rows"),
    "two sheets": (SHEETS, "sheet"),
    "a code page": (KOREAN.encode("cp949"), "encoding"),
    "two levels": ("Name,Level,AB,H\nAl Ash,Varsity,40,12\nBo Birch,JV,30,5", "target_level"),
}


def saved(folder, data, name="file"):
    path = folder / name
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def run(*arguments):
    return CliRunner().invoke(app, ["predict", "--format=json", *map(str, arguments)], catch_exceptions=False)


def predicted(server, **request):
    fit = server.http.post("/fit", **request | {"headers": WAIT | request.get("headers", {})})
    assert fit.status_code == 201, fit.text
    return server.http.post("/predict", json={"fit": fit.json()["id"]}).json()["predictions"]


@pytest.mark.parametrize("role", ["", "--players", "--history"])
@pytest.mark.parametrize("kind", REFUSED)
def test_the_commands_advice_works(tmp_path, kind, role):
    if role == "--history" and kind in ("classes", "two levels"):
        return  # Neither is a fault in history.
    if role == "--players" and kind == "two levels":
        return  # Each man's line is read at its own level, which is then the model's to translate.
    path = saved(tmp_path, REFUSED[kind][0])
    arguments = [saved(tmp_path, GOOD, "good"), role, path] if role else [path]
    refused = run(*arguments)
    flag = "--" + "players-" * (role == "--players") + REFUSED[kind][1].replace("_", "-")
    advice = re.search(rf"{flag}( [^ ;\n]+)?", refused.stderr.split(": ", 2)[-1])
    assert (refused.exit_code, bool(advice)) == (1, True), refused.stderr
    followed = run(*arguments, *shlex.split(advice[0]))
    assert json.loads(followed.stdout)["predictions"], followed.stderr


@pytest.mark.parametrize("kind", REFUSED)
def test_the_routes_advice_works(server, kind):
    data, option = REFUSED[kind]
    request = {"content": data, "headers": {"Content-Type": "text/csv"}}
    problem, *_ = server.http.post("/fit", **request).json()["errors"]
    assert problem["option"] == option
    value = re.search(rf"{option}=([^ ;]+)", problem["message"])
    assert predicted(server, params={option: value[1] if value else "true"}, **request)


def test_three_files_predict_as_one_request_with_history(server, tmp_path):
    counts = ["at_bats", "hits"]
    seasons = [pd.DataFrame(league(60, seed=seed))[["id", *counts]] for seed in (1, 2, 3)]
    records = seasons[0].to_dict("records")
    for at, player in enumerate(records):
        player["history"] = [{"seasons_ago": ago} | seasons[ago].loc[at, counts].to_dict() for ago in (1, 2)]
    expected = truetalent.fit(records).predict()["predictions"]
    assert expected != truetalent.fit(seasons[0]).predict()["predictions"]
    now, *past = (saved(tmp_path, each.to_csv(index=False), str(at)) for at, each in enumerate(seasons))
    assert truetalent.fit(now, history=past).predict()["predictions"] == expected
    assert json.loads(run(now, "--history", past[0], "--history", past[1]).stdout)["predictions"] == expected
    parts = [("history", path.read_bytes()) for path in past] + [("players", now.read_bytes())]
    assert predicted(server, files=parts) == expected
    with truetalent.Client(server.url) as client:
        mixed = client.fit(seasons[0].to_dict("records"), history=[seasons[1], past[1]])
        assert client.predict(mixed)["predictions"] == expected
    assert "is the file being read" in run(now, "--history", past[0], "-o", past[0]).stderr


def test_merged_by_name_is_the_fits_alone(server):
    fitted, sent = (
        f"Name,Tm,AB,H\n{name},A,50,9\n{name},B,40,12\n".encode() for name in ("Al Ash", "Cy Oak")
    )
    with truetalent.Client(server.url) as client:
        for fit in (truetalent.fit(fitted, method="naive"), client.fit(fitted, method="naive")):
            reply = fit.predict(sent)
            assert [each.ids for each in reply.warnings if each.code == "merged_by_name"] == [["al-ash"]]
            assert any("as one man's, for 1 player: 'Cy Oak'" in note for note in reply.notes)


def test_a_form_from_another_sites_page_is_refused(server):
    def status(**headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return server.http.post("/fit", files={"players": GOOD.encode()}, headers=WAIT | named).status_code

    assert [status(origin=origin) for origin in ("https://elsewhere.example", "null")] == [403, 403]
    assert status() == status(origin=server.url) == 201
    assert status(origin="https://proxy.example", sec_fetch_site="same-origin") == 201


def test_a_forms_options_parts_and_retries(server):
    form = {"files": {"players": GOOD.encode()}, "data": {"method": "naive"}}
    first, again = (
        server.http.post("/fit", headers=WAIT | {"Idempotency-Key": "form"}, **form) for _ in "12"
    )
    assert (first.json()["model"]["method"], first.json()["id"]) == ("naive", again.json()["id"])
    for files in ({"history": GOOD.encode()}, {"players": GOOD.encode(), "minor": GOOD.encode()}):
        assert server.http.post("/fit", files=files).status_code == 422
    broken = {
        "content": b"--x\r\nContent-Disp",
        "headers": {"Content-Type": "multipart/form-data; boundary=x"},
    }
    assert "cut short" in server.http.post("/fit", **broken).text
    body = json.dumps({"players": [{"id": "a", "hits": 30, "at_bats": 90}], "method": "naive"})
    assert predicted(server, files={"players": body.encode()})[0]["id"] == "a"


def test_a_stated_charset_is_honoured(server):
    korean = KOREAN.encode("cp949")
    for request in (
        {"content": korean, "headers": {"Content-Type": "text/csv; charset=EUC-KR"}},
        {"files": {"players": ("a.csv", korean, "text/csv; charset=cp949")}},
    ):
        assert predicted(server, **request)[0]["name"] == "김가나"
    unknown = server.http.post("/fit", content=korean, headers={"Content-Type": "text/csv; charset=rot13"})
    assert unknown.status_code == 415


def test_a_sites_json_is_a_file(server):
    split = {"stat": {"atBats": 90, "hits": 30}, "player": {"id": 7, "fullName": "Al Ash"}}
    reply = {"stats": [{"group": {"displayName": "hitting"}, "splits": [split]}]}
    assert predicted(server, json=reply) == truetalent.fit(reply).predict()["predictions"]


def test_a_dated_files_last_day_is_the_fits(server):
    log = b"id,Date,AB,H\na,2021-05-03,4,1\na,2021-05-09,4,2"
    fit = server.http.post("/fit", content=log, headers=WAIT | {"Content-Type": "text/csv"}).json()
    assert (fit["as_of"], fit["season"]) == ("2021-05-09", 2021)
    assert truetalent.fit(log, through_date="2021-05-05")["as_of"] == "2021-05-03"


def test_our_csv_sent_back_leaves_an_unknown_pitcher_unknown():
    players = [player | {"pitcher": None, "position": "SS", "team": "ELM"} for player in league(30)]
    back, _ = read(truetalent.fit(players).predict().to_csv())
    assert ("pitcher" in back, back.team[0], back.position[0]) == (False, "ELM", "SS")


@pytest.mark.parametrize("name", [name for name in EXPORTS if name.endswith((".csv", ".txt"))])
def test_a_real_export_saved_another_way(name):
    options, expected = EXPORTS[name]
    frame = pd.read_csv(
        data_file(f"exports/{name}"), sep=None, engine="python", dtype=str, encoding="utf-8-sig"
    )
    text = frame.rename(columns=str.upper).to_csv(sep=";", index=False, lineterminator="\r\n\r\n")
    assert totals(truetalent.fit(text.encode("utf-16"), method="naive", **options).predict()) == expected
