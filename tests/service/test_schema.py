"""The OpenAPI description is true."""

import json
import re
import subprocess
import sys
from pathlib import Path

from benchmarks.rig.leagues import league, league_columns
from benchmarks.rig.whole_lines import whole_lines
from truetalent import schemas
from truetalent.sides.fields import FIELDS


def run_examples(server):
    """The statuses of each route's."""
    paths = server.http.get("/openapi.json").json()["paths"]
    bodies = {
        route: each["post"]["requestBody"]["content"] for route, each in paths.items() if "post" in each
    }
    return {
        route: {
            server.http.post(route, json=example["value"], headers={"Prefer": "wait=60"}).status_code
            for example in content["application/json"]["examples"].values()
        }
        for route, content in bodies.items()
    }


def test_the_examples_run_as_they_stand(server):
    statuses = {"/fit": {201}, "/backtest": {201}, "/predict": {200}, "/compare": {200}, "/trade": {200}}
    assert run_examples(server) == statuses


def test_replies_hold_exactly_the_fields_that_are_described(server):
    about = {"team": "SIM", "position": "C", "bats": "L", "level": "MLB"}
    to_come = {"future_at_bats": 90, "future_plate_appearances": 100}
    fit = server.fit([player | about | to_come for player in whole_lines(30)])
    backtest = server.finish("/backtest", players=league(later=True))
    predicted = server.predict(fit["id"], threshold=0.3, stats=["avg", "pa"], explain=True)
    compared = server.http.post("/compare", json={"fit": fit["id"], "a": "sim0", "b": "sim1"}).json()
    for schema, reply in (
        (schemas.Fit, fit),
        (schemas.Group, fit["groups"][0]),
        (schemas.Backtest, backtest),
        (schemas.Result, backtest["results"][0]),
        (schemas.Prediction, predicted["predictions"][0]),
        (schemas.Comparison, compared),
    ):
        schema.model_validate_json(json.dumps(reply), strict=True)
        assert reply.keys() == schema.model_fields.keys()
    beside_columns = {"labels", "from_observed"}
    schemas.Predictions.model_validate_json(json.dumps(predicted), strict=True)
    assert predicted.keys() == schemas.Predictions.model_fields.keys() - beside_columns
    sent = league_columns(5) | {"bats": ["L"] * 5}
    in_columns = server.predict(fit["id"], players=sent, stats=["avg"], explain=True)
    schemas.Predictions.model_validate(in_columns)
    assert in_columns.keys() == schemas.Predictions.model_fields.keys()


def test_every_field_of_a_player_is_described(server):
    components = server.http.get("/openapi.json").json()["components"]["schemas"]
    assert components["BacktestPlayer"]["properties"].keys() == set(FIELDS)


def test_the_docs_load_nothing_from_another_host(server):
    assets = re.findall(r'(?:src|href)="([^"]+)"', server.http.get("/docs").text)
    assert len(assets) >= 2
    for asset in assets:
        assert re.match("/[a-z]", asset)
        assert server.http.get(asset).status_code == 200


def test_schemathesis_finds_no_500_and_no_reply_outside_the_schema(each_server, tmp_path):
    run_examples(each_server)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{each_server.url}/openapi.json"]
    options = ["--seed=1", "--max-examples=25", f"--checks={checks}"]
    if each_server.database_url.startswith("sqlite"):
        # Bodies are checked before they reach either database, and Postgres is the stricter about the rest.
        options += ["--exclude-method=POST", "--phases=examples,coverage,fuzzing"]
    else:
        # To cover each bound of each field of each shape of player would take minutes.
        options.append("--phases=examples,fuzzing")
    result = subprocess.run(
        [*command, *options, "--suppress-health-check=all", "--no-color"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout[-6000:]
