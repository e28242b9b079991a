"""Small files of our own making, and what the intake makes of them. Nobody in them is real."""

import io

import openpyxl
import pytest

from truetalent.errors import InvalidInputError
from truetalent.intake.options import FileOptions
from truetalent.intake.reading import read_file


def read(data, *, backtest=False, covariates=None, **options):
    data = data.encode() if isinstance(data, str) else data
    return read_file(data, FileOptions(**options), backtest=backtest, covariates=covariates)


def lines(data, **options):
    """Id to (hits, at-bats)."""
    players, _ = read(data, **options)
    return dict(
        zip(players.ids, zip(players.hits.tolist(), players.at_bats.tolist(), strict=True), strict=True)
    )


def notes(data, **options):
    return "\n".join(map(str, read(data, **options)[1]))


def refusal(data, **options):
    """The first problem."""
    with pytest.raises(InvalidInputError) as raised:
        read(data, **options)
    return raised.value.errors[0]


def workbook(sheets, change=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
