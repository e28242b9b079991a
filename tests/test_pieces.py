"""A reply written in pieces is the reply written at once."""

import pytest

import truetalent
from tests.analysis.simulated import whole_lines
from truetalent.output import pieces
from truetalent.output.flat import predictions_csv
from truetalent.output.replies import as_records, to_json


@pytest.mark.parametrize("cells", [150, 1000, 100_000])
def test_the_pieces_join_to_the_whole(monkeypatch, cells):
    monkeypatch.setattr(pieces, "CELLS_A_PIECE", cells)
    fit = truetalent.fit(whole_lines(320, 0), method="marcel")
    columns = fit.predict(stats=["avg", "woba"], explain=True, threshold=0.3).columns
    reply = {"notes": ["null}"], "predictions": columns}
    assert b"".join(pieces.json_pieces(reply, columns=True)) == to_json(reply)
    assert b"".join(pieces.json_pieces(reply, columns=False)) == to_json(
        reply | {"predictions": as_records(columns)}
    )
    assert b"".join(pieces.csv_pieces(columns)) == predictions_csv(columns)
