"""A trajectory finds a man in each fit as the board does. Everyone here is invented."""

import shutil

import pytest
import sqlalchemy as sa

import truetalent
from benchmarks.rig.processes import Server
from tests.board.season import approx, new_name
from tests.data import ROOT
from truetalent.store.database import open_database
from truetalent.store.tables import snapshots

MAY = b"""Name,Team,Pos,AB,H,key_mlbam
Will Sim,LAD,C,110,30,
Luis Oak,CHW,CF,120,33,
Kip Birch,BOS,SS,100,22,77
Soon Gone,SEA,1B,90,15,
"""
JULY = b"""Name,Team,Pos,AB,H,IDfg,key_mlbam
Will Sim,TEX,P,2,0,,
Luis Oak Jr.,CHW,CF,300,81,,
Henry Birch,BOS,SS,280,64,5,77
"""
# Whom each name finds in May and in July, by his at-bats.
FOLLOWED = {"Will Sim": [2], "Luis Oak": [120, 300], "5": [100, 280], "Soon Gone": [90], "soon-gone": [90]}


def at_bats(trajectory):
    return [point["prediction"]["at_bats"] for point in trajectory["trajectory"]]


def test_the_board_and_trajectories_agree_here_and_on_a_server(each_server):
    name = new_name()
    local = [truetalent.fit(data, method="naive") for data in (MAY, JULY)]
    with truetalent.Client(each_server.url) as client:
        stored = [client.fit(data, method="naive", name=name) for data in (MAY, JULY)]
        for asked, expected in FOLLOWED.items():
            assert at_bats(client.trajectory(name, asked)) == expected
            assert at_bats(truetalent.trajectory(local, asked)) == expected
        for may, july in (local, stored):
            changes = [each["stats"]["avg"]["change"] for each in july.board(since=may)["predictions"]]
            assert [change is not None for change in changes] == [False, True, True]
        with pytest.raises(truetalent.NotFoundError, match="did you mean 'Luis Oak Jr"):
            client.trajectory(name, "Luis Oka")


def test_a_snapshot_of_format_2_is_given_its_index_once(tmp_path):
    shutil.copy(ROOT / "tests/stored/format_2/simulated.sqlite", tmp_path)
    url = f"sqlite:///{tmp_path}/simulated.sqlite"

    def chunks():
        engine = open_database(url)
        with engine.connect() as connection:
            rows = connection.execute(sa.select(snapshots.c.job_id, snapshots.c.last_hash)).all()
        engine.dispose()
        return set(rows)

    with Server(url) as server, truetalent.Client(server.url) as client:
        name = "whole"
        old, stored = client.board(name), chunks()
        him = old["predictions"][0]
        line = {field: him[field] for field in ("name", "hits", "at_bats")}
        assert (old.fit, -1) not in stored
        client.fit([line], method="naive", name=name)
        first = client.trajectory(name, him["name"])["trajectory"]
        assert {point["fit"]: point["prediction"] for point in first}[old.fit] == approx(him)
        assert (old.fit, -1) in chunks() > stored
        assert client.trajectory(name, him["name"])["trajectory"] == first
