"""Small files of our own making, and what the intake makes of them. Nobody in them is real."""

import io

import numpy as np
import openpyxl
import pytest

from truetalent.errors import InvalidInputError
from truetalent.intake.given import File, Files
from truetalent.intake.reading import read_files
from truetalent.sides.fields import LEVELS
from truetalent.sides.file_options import ROLES, FileOptions


def reading(data, *, backtest=False, covariates=None, max_players=250_000, fit_level=None, **options):
    given = [("players", data)] + [
        (role, each) for role in ROLES[1:] for each in _listed(options.pop(role, []))
    ]
    files = Files(File(role, each.encode() if isinstance(each, str) else each) for role, each in given)
    asked = FileOptions(**options)
    return read_files(files, asked, covariates or (), backtest, max_players, fit_level)


def _listed(given):
    return given if isinstance(given, list) else [given]


def read(data, **options):
    found = reading(data, **options)
    return found.players, list(map(str, found.notes))


def warned(data, code, **options):
    """The ids under a warning."""
    return [player for note in reading(data, **options).notes if note.code == code for player in note.ids]


def lines(data, **options):
    """Id to (hits, at-bats)."""
    players, _ = read(data, **options)
    return dict(
        zip(players.ids, zip(players.hits.tolist(), players.at_bats.tolist(), strict=True), strict=True)
    )


def notes(data, **options):
    return "\n".join(read(data, **options)[1])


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


def history(players):
    """Each entry as (id, seasons ago, level, hits, at-bats)."""
    past = players.history
    levels = [LEVELS[int(code)] for code in np.nan_to_num(past["level"])]
    owners = [players.ids[at] for at in past.player]
    return list(
        zip(owners, past.seasons_ago.tolist(), levels, past.hits.tolist(), past.at_bats.tolist(), strict=True)
    )
