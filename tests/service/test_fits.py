"""/fit, /fits and /predict, over real HTTP with a real worker, on both databases."""

import random
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote
from uuid import uuid4

import numpy as np
import pytest

from benchmarks.rig.leagues import league, league_columns
from benchmarks.rig.processes import Server, run_command

PLAYERS = league(120)


def unique():
    return f"name {uuid4().hex[:8]}"


def column(reply, field):
    return np.array([prediction[field] for prediction in reply["predictions"]], float)


def test_a_fit_comes_back_in_the_same_call_and_can_be_read(each_server):
    reply = each_server.http.post("/fit", json={"players": PLAYERS})
    fit = reply.json()
    assert (reply.status_code, fit["status"], fit["submitted"]) == (201, "succeeded", 120)
    assert fit["model"]["method"] == "hierarchical"
    assert each_server.http.get(reply.headers["Location"]).json() == fit


def test_no_fit_runs_in_the_api_process(server):
    fit = server.fit(PLAYERS)
    server.fit(PLAYERS)
    (done,) = (entry for entry in server.logged("job succeeded") if entry["job_id"] == fit["id"])
    assert done["process"] != server.process.pid


def test_respond_async_answers_202_and_the_fit_follows(each_server):
    path = each_server.submit("/fit", players=PLAYERS)
    assert each_server.wait_for(path, "succeeded")["groups"]


def test_predictions_follow_the_order_and_the_shape_of_the_players(each_server):
    fit = each_server.fit(PLAYERS)["id"]
    everyone = each_server.predict(fit)
    assert [each["id"] for each in everyone["predictions"]] == [each["id"] for each in PLAYERS]
    assert each_server.predict(fit, players=PLAYERS) == everyone
    columns = each_server.predict(fit, players=league_columns(120))["predictions"]
    assert columns == {field: [each[field] for each in everyone["predictions"]] for field in columns}
    assert list(columns) == list(everyone["predictions"][0])
    assert each_server.predict(fit, shape="columns")["predictions"] == columns
    assert each_server.predict(fit, players=[])["predictions"] == []


def test_gmleb_can_be_recomputed_from_the_stored_fit(each_server):
    fit = each_server.fit(PLAYERS, method="gmleb")["id"]
    (group,) = each_server.http.get(f"/fits/{fit}").json()["groups"]
    beta, prior = group["coefficients"], group["prior"]
    reply = each_server.predict(fit, players=[each for each in PLAYERS if each["at_bats"] >= 11])
    hits, at_bats, pitcher = (column(reply, field) for field in ("hits", "at_bats", "pitcher"))
    line = beta["intercept"] + beta["at_bats"] * at_bats
    line += pitcher * (beta["pitcher"] + beta["pitcher:at_bats"] * at_bats)
    residual = np.arcsin(np.sqrt((hits + 0.25) / (at_bats + 0.5))) - line
    weights = prior["weights"] * np.exp(-2 * at_bats[:, None] * (residual[:, None] - prior["atoms"]) ** 2)
    assert column(reply, "theta") == pytest.approx(line + weights @ prior["atoms"] / weights.sum(1), abs=1e-9)


@pytest.mark.parametrize("method", ["hierarchical", "james_stein", "eb_ml", "gmleb", "wgmleb"])
def test_shuffled_rows_move_no_prediction(server, method):
    shuffled = random.Random(1).sample(PLAYERS, len(PLAYERS))
    first, second = (server.fit(players, method=method)["id"] for players in (PLAYERS, shuffled))
    again = column(server.predict(second, players=PLAYERS), "theta")
    assert again == pytest.approx(column(server.predict(first), "theta"), abs=1e-9)


@pytest.mark.parametrize("method", ["hierarchical", "james_stein"])
def test_a_player_sent_again_keeps_his_pitcher_flag_and_his_role(each_server, method):
    fit = each_server.fit(PLAYERS, method=method)["id"]
    before = {each["id"]: each for each in each_server.predict(fit)["predictions"]}
    pitcher = next(each["id"] for each in PLAYERS if each["pitcher"] and each["at_bats"] > 20)
    hitter = next(each["id"] for each in PLAYERS if not each["pitcher"] and 50 < each["at_bats"] < 150)
    july = [{"id": name, "hits": 70, "at_bats": 280} for name in (pitcher, hitter, "stranger")]
    pitcher_now, hitter_now, stranger = each_server.predict(fit, players=july)["predictions"]
    assert pitcher_now["pitcher"]
    assert hitter_now["prior_average"] == pytest.approx(before[hitter]["prior_average"], abs=1e-3)
    assert stranger["prior_average"] > hitter_now["prior_average"] + 0.005


def test_a_defaulted_row_number_matches_no_id(server):
    numbered = [each | {"id": number, "pitcher": number == 1} for number, each in enumerate(PLAYERS, 1)]
    unnumbered = [{key: value for key, value in each.items() if key != "id"} for each in numbered]
    line = {"hits": 3, "at_bats": 20}

    def taken_for_pitcher(fitted, sent):
        return server.predict(server.fit(fitted)["id"], players=[sent])["predictions"][0]["pitcher"]

    assert taken_for_pitcher(numbered, line | {"id": "1"})
    assert not taken_for_pitcher(numbered, line)
    assert not taken_for_pitcher(unnumbered, line | {"id": "1"})


def test_a_name_points_to_its_last_fit_and_falls_back_when_that_is_deleted(each_server):
    name = f"a/{unique()}?"
    first, second = (each_server.fit(PLAYERS, name=name)["id"] for _ in range(2))
    assert each_server.predict(name)["fit"] == second
    assert each_server.http.get(f"/fits/{quote(name, safe='')}").json()["id"] == second
    assert each_server.http.delete(f"/fits/{second}").status_code == 204
    assert each_server.predict(name)["fit"] == first
    assert each_server.http.post("/predict", json={"fit": second}).status_code == 404
    assert each_server.http.delete(f"/fits/{second}").status_code == 404


def test_fits_are_listed_newest_first_in_pages(each_server):
    name = unique()
    ids = [each_server.fit(PLAYERS, name=name)["id"] for _ in range(3)]
    first = each_server.http.get("/fits", params={"name": name, "limit": 2}).json()
    last = each_server.http.get("/fits", params={"name": name, "cursor": first["next"]}).json()
    assert [fit["id"] for fit in first["fits"] + last["fits"]] == ids[::-1]
    assert last["next"] is None


def test_an_idempotency_key_gives_one_fit_however_often_it_is_sent(each_server):
    name = unique()

    def post(players):
        body, headers = {"players": players, "name": name}, {"Idempotency-Key": name, "Prefer": "wait=60"}
        return each_server.http.post("/fit", json=body, headers=headers)

    with ThreadPoolExecutor(8) as pool:
        assert len({reply.json()["id"] for reply in pool.map(post, [PLAYERS] * 8)}) == 1
    other = post(PLAYERS[1:])
    assert (other.status_code, other.json()["errors"][0]["field"]) == (422, "Idempotency-Key")
    assert len(each_server.http.get("/fits", params={"name": name}).json()["fits"]) == 1


def test_methods_lists_one_default_and_each_method_fits_with_its_listed_options(server):
    methods = server.http.get("/methods").json()["methods"]
    assert [each["name"] for each in methods if each["default"]] == ["hierarchical"]
    for each in methods:
        model = {"method": each["name"], **each["options"]}
        given = {name: value for name, value in model.items() if value is not None}
        assert server.fit(PLAYERS, **model)["model"] == given


def test_a_restart_keeps_fits_and_a_waiting_job_and_notes_tell_of_the_newer_one(database_url):
    with Server(database_url) as server:
        server.fit(PLAYERS, name="week", method="gmleb")
        before = server.predict("week")
        assert server.terminate() == 0
    with Server(database_url, workers=0) as server:
        assert server.predict("week") == before
        reply = server.http.post(
            "/fit", json={"players": PLAYERS, "name": "week"}, headers={"Prefer": "wait=1"}
        )
        newer = reply.json()["id"]
        assert (reply.status_code, reply.json()["status"]) == (202, "queued")
        assert any(newer in note and "unfinished" in note for note in server.predict("week")["notes"])
        assert server.http.post("/predict", json={"fit": newer}).status_code == 409
        assert server.http.get("/health/ready").json()["workers"] == 0
        server.kill()
    with Server(database_url) as server:
        server.wait_for(f"/fits/{newer}", "succeeded")
        assert server.predict("week")["fit"] == newer


def test_null_means_the_default_and_a_whole_float_is_a_count(server):
    fit = server.fit(PLAYERS)["id"]
    assert server.predict(fit, level=None, future_at_bats=250.0) == server.predict(fit)


def test_a_taken_port_is_reported(server, sqlite_url):
    result = run_command(sqlite_url, "serve", "--port", str(server.http.base_url.port))
    assert (result.returncode, "Choose another --port" in result.stderr) == (1, True)
