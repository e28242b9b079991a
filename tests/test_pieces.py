"""A reply written in pieces is the reply written at once."""

import csv
import io

import numpy as np
import pytest

import truetalent
from benchmarks.rig.whole_lines import whole_lines
from truetalent.output import pieces
from truetalent.output.flat import columns_csv, predictions_csv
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


def test_the_csv_module_reads_back_every_cell():
    texts = ["plain", 'say "hi"', "a,b", "two\nlines", "a\rb", '"', "", " é ", None] * 250
    numbers = np.random.default_rng(0).normal(size=len(texts)) * 10.0 ** np.linspace(-12, 20, len(texts))
    numbers[::7] = np.nan
    columns = {'a "b", c': texts, "number": numbers, "whole": np.arange(len(texts)), "flag": numbers > 0}
    header, *rows = csv.reader(io.StringIO(columns_csv(columns).decode("utf-8-sig"), newline=""))
    text, number, whole, flag = zip(*rows, strict=True)
    assert header == list(columns)
    assert list(text) == [each or "" for each in texts]
    assert set(number[::7]) == {""}
    np.testing.assert_array_equal([float(each or "nan") for each in number], numbers)
    assert list(map(int, whole)) == list(range(len(texts)))
    assert list(flag) == ["true" if each > 0 else "false" for each in numbers]
