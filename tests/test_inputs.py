"""What comes back of what was sent, and the warning for what was not used."""

import json

import pytest

import truetalent
from benchmarks.rig.leagues import league
from benchmarks.rig.whole_lines import whole_lines
from truetalent import InvalidInputError

UNMARKED = [{name: player[name] for name in ("id", "hits", "at_bats")} for player in league(40)]
SEASON = {"seasons_ago": 1, "hits": 100, "at_bats": 400}
NEW = {"id": "new", "hits": 5, "at_bats": 20}


def ignored(result):
    return [(each.ids, each.message) for each in result.warnings if each.code == "ignored_input"]


@pytest.mark.parametrize(
    ("method", "more", "named"),
    [
        ("eb_ml", {"history": [SEASON]}, "history"),
        ("eb_ml", {"walks": 3, "age": 30}, "age, walks"),
        ("eb_ml", {"features": {"speed": 28}}, "'speed'"),
        ("marcel", {"history": [SEASON | {"xba": 0.3}]}, "xba"),
        ("marcel", {"history": [SEASON | {"level": "AA"}]}, "minor-league"),
        ("marcel", {"current_projection": {"avg": 0.3}}, "current_projection"),
    ],
)
def test_an_input_that_the_method_does_not_read_is_warned_of(method, more, named):
    plain = truetalent.fit(UNMARKED, method=method)
    assert ignored(plain.predict([NEW])) == []
    sent = plain.predict([UNMARKED[0], NEW | more])
    for result in sent, truetalent.fit([*UNMARKED, NEW | more], method=method):
        ((ids, message),) = ignored(result)
        assert ids == ["new"]
        assert named in message
        assert message in result.notes


@pytest.mark.parametrize("name", ["age", "xwoba", "walks"])
@pytest.mark.parametrize("method", ["hierarchical", "eb_ml"])
def test_a_feature_may_share_a_fields_name(name, method):
    def predicted(called):
        players = [
            each | {"features": {called: 1000 * each["features"]["projection"]}}
            for each in league(80, features=True)
        ]
        fit = truetalent.fit(players, method=method, covariates=[called] if method == "eb_ml" else None)
        assert called in fit.groups[0].coefficients
        return fit.predict().columns["predicted_average"]

    assert predicted(name) == pytest.approx(predicted("grade"))


def test_a_feature_that_the_fit_lacks_is_warned_of_but_a_projection_is_read():
    fit = truetalent.fit(UNMARKED)
    assert "'speed'" in ignored(fit.predict([NEW | {"features": {"speed": 28}}]))[0][1]
    assert ignored(fit.predict([NEW | {"features": {"projection": 0.3}}])) == []


@pytest.mark.parametrize("method", ["hierarchical", "marcel", "eb_ml"])
def test_an_omitted_pitcher_flag_is_unknown_until_someone_is_marked_true(method):
    fit = truetalent.fit([UNMARKED[0] | {"pitcher": False}, *UNMARKED[1:]], method=method)
    own = fit.predict()
    assert [player.pitcher for player in own][:3] == [False, None, None]
    assert fit.predict(own.to_csv()).columns["pitcher"] == own.columns["pitcher"]
    assert [player.pitcher for player in fit.predict([NEW, {"hits": 1, "at_bats": 9, "pitcher": 1}])] == [
        False,
        True,
    ]
    (player,) = truetalent.fit([UNMARKED[0] | {"pitcher": True}, *UNMARKED[1:]], method=method).predict([NEW])
    assert player.pitcher is False


def test_a_bare_id_is_the_player_as_he_was_fitted():
    players = whole_lines(30)
    players[3] |= {"team": "SIM", "position": "SS", "future_at_bats": 80}
    fit = truetalent.fit(players)
    (bare,) = fit.predict([{"id": "sim3"}], stats=["woba"])
    own = fit.predict(stats=["woba"]).predictions[3]
    assert (bare.name, bare.team, bare.position, bare.hits) == (own.name, "SIM", "SS", own.hits)
    assert bare.stats["woba"].model_dump() == pytest.approx(own.stats["woba"].model_dump())
    for sent, field in ({"id": "nobody"}, "id"), ({"id": "sim3", "walks": 1}, "hits"), ({}, "hits"):
        with pytest.raises(InvalidInputError) as raised:
            fit.predict([{"id": "sim1"}, sent])
        assert (raised.value.errors[0].row, raised.value.errors[0].field) == (2, field)


def test_every_field_and_warning_survives_the_database(each_server):
    players = whole_lines(30)
    minors = SEASON | {"seasons_ago": 0, "level": "AAA", "xwoba": 0.33, "sacrifice_flies": 2}
    players[0] |= {"team": "SIM", "xba": 0.3, "history": [SEASON, minors], "features": {"speed": 28}}
    players[0] |= {"preseason_projection": {"obp": 0.36}, "current_projection": {"woba": 0.35}}
    asked = {"stats": ["woba", "k_rate"], "explain": True}
    local = truetalent.fit(players).predict(**asked)
    fit = each_server.finish("/fit", players=players)
    reply = each_server.predict(fit["id"], **asked)
    assert (reply["predictions"], reply["warnings"]) == (local["predictions"], local["warnings"])

    sent = {"fit": fit["id"], "players": [NEW | {"features": {"height": 2}}]}
    headers = each_server.http.post("/predict", json=sent, headers={"Accept": "text/csv"}).headers
    warning = json.loads(headers["Truetalent-Warnings"])[-1]
    assert (warning["code"], warning["ids"]) == ("ignored_input", ["new"])
    refused = each_server.http.post("/predict", json=sent | {"level": 90}).json()
    assert refused["errors"][0]["option"] == "level"
