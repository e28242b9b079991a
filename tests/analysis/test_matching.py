"""Who a player that is sent to a fit is taken for."""

from dataclasses import replace

import numpy as np
import pytest

import truetalent
from truetalent.analysis.matching import as_known_to
from truetalent.sides.checks import checked_players

PAST = [{"seasons_ago": 1, "hits": 190, "at_bats": 550}]
STAR = {"name": "José Sim Jr.", "team": "CLE", "position": "3B", "age": 30, "hits": 80, "at_bats": 280}
ARM = {"name": "Will Smith", "team": "ATL", "position": "P", "age": 29, "hits": 1, "at_bats": 13}
FIT = [
    STAR | {"id": "star", "history": PAST},
    ARM | {"id": "arm", "pitcher": True},
    {"id": "g1", "name": "Luis García", "team": "WSN", "hits": 70, "at_bats": 250},
    {"id": "g2", "name": "Luis Garcia", "team": "HOU", "hits": 9, "at_bats": 40},
]
GROWN, SHORT = {"hits": 95, "at_bats": 330}, {"hits": 10, "at_bats": 24}


def players(records, made_ids=False, **site_ids):
    checked = checked_players(records)
    return replace(checked, id_from_name=np.full(len(checked), made_ids), other_ids=site_ids)


def found(sent, fitted=None):
    known, notes = as_known_to(sent, fitted or players(FIT))
    return known.in_fit.tolist(), {note.code: note.ids for note in notes}


@pytest.mark.parametrize(
    ("sent", "position"),
    [
        ({"name": "Sim Jr., Jose", **SHORT}, 0),
        ({"name": "Jose Sim", **SHORT}, 0),
        ({"name": "Jose Sim Jr.", "id": "jose-sim-jr", **SHORT}, 0),
        ({"name": "Jose Sim Jr.", "team": "NYY", **GROWN}, 0),
        ({"name": "Jose Sim Jr.", "id": "77", "team": "NYY", "age": 30, **SHORT}, 0),
        ({"name": "Jose Sim Jr.", "team": "cle/NYY", "position": "*4", "age": 31, **SHORT}, 0),
        ({"name": "Jose Sim Jr.", "id": "77", **GROWN}, 0),
        ({"name": "Will Smith", "team": "HOU", "position": "RP", "hits": 1, "at_bats": 15}, 1),
        ({"name": "Luis Garcia", "team": "HOU", **GROWN}, 3),
        ({"name": "Jose Sim Jr.", "team": "NYY", **SHORT}, -1),
        ({"name": "Jose Sim Jr.", "position": "C", **SHORT}, -1),
        ({"name": "Jose Sim Jr.", "team": "CLE", "age": 22, **GROWN}, -1),
        ({"name": "Jose Sim Jr.", "id": "77", **SHORT}, -1),
        ({"name": "Jose Sim Jr.", "team": "NYY", "position": "C", "age": 30, **SHORT}, -1),
        ({"name": "Will Smith", "team": "LAD", **SHORT}, -1),
        ({"name": "Will Smith", "team": "ATL", "age": 29, "position": "C", **SHORT}, -1),
        ({"name": "Luis Garcia", **GROWN}, -1),
    ],
    ids=str,
)
def test_a_name_finds_the_man_and_not_his_namesake(sent, position):
    warned = {"matched_by_name": (FIT[position]["id"],)}
    assert found(players([sent])) == (
        [position],
        warned if position >= 0 else {"unmatched_players": (sent.get("id", "1"),)},
    )


def test_an_id_settles_it_and_a_new_name_is_no_warning():
    sent = [
        {"id": "star", "name": "Will Smith", "age": 20, **SHORT},
        STAR,
        {"name": "New Man", **SHORT},
        SHORT,
    ]
    assert found(players(sent)) == ([0, -1, -1, -1], {})


def test_a_sites_id_finds_him_or_rules_him_out():
    fitted = players(FIT, mlbam=["1", "2", "3", None])
    sent = [{"id": "x", **SHORT}, ARM | {"id": "y"}, STAR | {"id": "z", "name": "Luis Garcia", "team": "HOU"}]
    assert found(players(sent, mlbam=["3", "9", "8"]), fitted) == (
        [2, -1, 3],
        {"matched_by_name": ("g2",), "unmatched_players": ("y",)},
    )


def test_an_id_made_from_a_name_is_no_surer_than_the_name():
    ids = ["jose-sim-jr", "will-smith", "luis-garcia-hitter", "luis-garcia-pitcher"]
    fitted = players([each | {"id": made} for each, made in zip(FIT, ids, strict=True)], True)
    sent = [
        STAR | {"id": ids[0]},
        {"id": ids[1], "name": "Will Smith", "team": "LAD", **SHORT},
        {"id": ids[2], "name": "Luis Garcia", **GROWN},
    ]
    assert found(players(sent, True), fitted) == (
        [0, -1, 2],
        {"matched_by_name": (ids[0], ids[2]), "unmatched_players": (ids[1],)},
    )


def test_two_who_could_be_one_man_are_neither():
    assert found(players([STAR, STAR])) == ([-1, -1], {"unmatched_players": ("1", "2")})
    assert found(players([STAR | {"age": 21}, STAR]))[0] == [-1, 0]


@pytest.mark.parametrize("ids", [True, False], ids=["a fit with ids", "one without"])
def test_by_name_he_is_predicted_as_by_id(ids):
    right = truetalent.fit(FIT, method="marcel").predict([{"id": "star", **GROWN}]).columns["theta"]
    fit = truetalent.fit([each | {"id": each["id"] if ids else None} for each in FIT], method="marcel")
    for sent in [{"name": "Jose Sim Jr.", **GROWN}], b"Name,AB,H\nJose Sim Jr.,330,95\n":
        found = fit.predict(sent)
        assert found.columns["theta"] == pytest.approx(right)
        assert [each.ids for each in found.warnings if each.code == "matched_by_name"] == [
            ["star" if ids else "1"]
        ]


TYPED = [
    {"id": "cron", "name": "C. J. Sim", "team": "COL", "hits": 60, "at_bats": 240},
    {"id": "oak", "name": "Michael A. Oak", "team": "MIN", "hits": 50, "at_bats": 230},
    *FIT,
]


@pytest.mark.parametrize(
    ("typed", "his_id"),
    [
        ("C.J. Sim", "cron"),
        ("cj sim", "cron"),
        ("Sim, C J", "cron"),
        ("Mike Oak", "oak"),
        ("jose sim", "star"),
    ],
)
def test_a_name_as_it_is_typed_finds_him_everywhere(typed, his_id):
    fit = truetalent.fit(TYPED, method="marcel")
    by_id = fit.predict([{"id": his_id, "future_at_bats": 99}])
    by_name = fit.predict([{"name": typed, "future_at_bats": 99}])
    assert by_name["predictions"] == by_id["predictions"]
    assert by_name.notes == by_id.notes
    assert fit.compare(typed, "arm")["players"][0]["id"] == his_id
    assert fit.compare({"name": typed}, "arm")["players"][0]["id"] == his_id
    assert truetalent.trajectory([fit], typed).id == his_id


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Wil Smtih", "did you mean 'Will Smith'"),
        ("Smith", "did you mean 'Will Smith'"),
        ("Jose Sim Sr.", "did you mean 'José Sim Jr.'"),
        ("Luis Garcia", r"use an id: 'g1' \(WSN, 70 for 250\), 'g2'"),
    ],
)
def test_a_near_miss_gets_suggestions_everywhere(typed, advice):
    fit = truetalent.fit(TYPED, method="marcel")
    for ask in (
        lambda: fit.predict([{"name": typed}]),
        lambda: fit.compare(typed, "arm"),
        lambda: truetalent.trajectory([fit], typed),
    ):
        with pytest.raises(truetalent.TruetalentError, match=advice):
            ask()


def test_a_club_chooses_between_bare_namesakes():
    fit = truetalent.fit(TYPED, method="marcel")
    assert fit.predict([{"name": "Luis Garcia", "team": "HOU"}]).columns["id"] == ["g2"]


def test_another_form_of_a_name_needs_something_beside_it():
    sent = {"name": "Mike Oak", "hits": 55, "at_bats": 250}
    assert found(players([sent]), players(TYPED))[0] == [-1]
    assert found(players([sent | {"team": "MIN"}]), players(TYPED))[0] == [1]
    assert found(players([sent | {"name": "Mike B. Oak", "team": "MIN"}]), players(TYPED))[0] == [-1]
