"""One table, saved in every way, reads the same; and what is past a limit is refused."""

import csv
import io
import unicodedata
import zipfile
from datetime import date

import pytest

from tests.intake.files import lines, notes, read, refusal, workbook
from truetalent.errors import TooLargeError
from truetalent.intake.formats import workbooks

ROWS = [
    ["Player, as listed", "Name", "Pos", "At Bats", "H", "AVG"],
    ["a", "Íñigo Peña", "SS", 1200, 300, "0,250"],
    ["b; c", "Al O'Dell, Jr.", "P", 12, 1, "0,083"],
    ["d", 'Bo "Zip" Lee', "C", 0, 0, ""],
]
EXPECTED = (["Íñigo Peña", "Al O'Dell, Jr.", 'Bo "Zip" Lee'], [300, 1, 0], [1200, 12, 0], [0, 1, 0])


def written(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def page(rows):
    body = "".join("<tr>" + "".join(f"<td><b>{cell}</b></td>" for cell in row) + "</tr>" for row in rows)
    return f"<table>{body}</table>"


def seen(data, **options):
    players, _ = read(data, **options)
    return players.names, players.hits.tolist(), players.at_bats.tolist(), players.pitcher.tolist()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_separators_encodings_and_line_ends(encoding, separator, line_end):
    assert seen(written(delimiter=separator, lineterminator=line_end).encode(encoding)) == EXPECTED


SAVED = {
    "quoted": written(quoting=csv.QUOTE_ALL),
    "quoted, by spaces": written(quoting=csv.QUOTE_ALL, delimiter=" "),
    "a title": "Hits and at-bats; June, 2026\n\n" + written(),
    "a plea for citation": "--- When using our data, please cite us.\n\n\n" + written(delimiter="\t"),
    "Excel's sep line": "sep=;\n" + written(delimiter=";"),
    "group names above": written([["", "", "", "Batting", "Batting", ""], *ROWS]),
    "a header of two rows": written(
        [["", "Name", "Pos", "Batting"], ["", "", "", "AB", "H", "AVG"], *ROWS[1:]]
    ),
    "a header on two lines": written([["", "Name", "Pos", "At\nBats", "H", "AVG"], *ROWS[1:]]),
    "capitals and spaces": written([[f" {cell.upper()} " for cell in ROWS[0]], *ROWS[1:]]),
    "empty rows": written([ROWS[0], [], ROWS[1], ["  "], *ROWS[2:], [""] * 6, []]),
    "an index column": written([[number or "", *row] for number, row in enumerate(ROWS)]),
    "reversed": written([row[::-1] for row in ROWS]),
    "trailing separators": written([ROWS[0], *([*row, ""] for row in ROWS[1:])]),
    "the header again": written([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "a footer": written([*ROWS, [], ["Provided by the club"]]),
    "decomposed accents": unicodedata.normalize("NFD", written()),
    "no-break spaces": written().replace("o Pe", "o\xa0Pe"),
    "thousands": written().replace("1200", '"1,200"'),
    "decimal points": written().replace("1200,300", "1200.0,3e2"),
    "dashes for no hits": written().replace("C,0,0", "C,0,-"),
    "a page": "<!DOCTYPE html><html><body>" + page([["Menu"]]) + page(ROWS),
    "a page in Windows-1252": page(ROWS).encode("cp1252"),
    "a workbook": workbook({"Batting": ROWS}),
    "a workbook with notes first": workbook({"Notes": [["Read me"]], "Batting": [["June"], [], *ROWS]}),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_as_people_save_it(data):
    assert seen(data) == EXPECTED


def test_plain_spaces_separate_too():
    assert lines("id AB H\na 10 3\nb 20 4") == {"a": (3, 10), "b": (4, 20)}


def test_other_code_pages_are_named_by_the_user():
    text = "選手,打数,安打\n山田 太郎,30,9\n"
    assert read(text.encode("cp932"), encoding="cp932")[0].names == ["山田 太郎"]
    assert "set encoding" in notes(written().encode("cp1252"))
    assert "Windows" not in notes("AB,H\n3,1")


def test_rows_are_numbered_as_a_spreadsheet_numbers_them():
    rows = [["June"], [], ["Name", "AB", "H"], ["Two\nlines", 10, 3], [], ["Bo Lee", 10, "three"]]
    for data in (written(rows), page(rows), workbook({"Batting": rows})):
        problem = refusal(data)
        assert (problem.row, problem.field) == (6, "H")
        assert "'three' in column 3" in problem.message


@pytest.mark.parametrize("cell", ["#DIV/0!", date(2026, 1, 2), 2.5, -1, True])
def test_a_workbooks_odd_cells_are_named(cell):
    problem = refusal(workbook({"Batting": [["Name", "AB", "H"], ["Al Ash", 10, cell]]}))
    assert (problem.row, problem.field) == (2, "H")


def test_two_sheets_of_batting_lines_need_a_choice():
    sheets = {"May": [["id", "AB", "H"], [7, 10, 3]], "June": [["id", "AB", "H"], [7, 20, 4]]}
    assert refusal(workbook(sheets)).field == "sheet"
    assert lines(workbook(sheets), sheet="june") == lines(workbook(sheets), sheet="2") == {"7": (4, 20)}
    assert "'May'" in refusal(workbook(sheets), sheet="July").message
    hidden = workbook(sheets, lambda book: setattr(book["June"], "sheet_state", "hidden"))
    assert lines(hidden) == {"7": (3, 10)}


def test_a_pages_spans_and_ids():
    data = (
        "<table><tr><th>Player<th>Team<th>AB<th>H"
        '<tr><td rowspan=2 data-append-csv="ashal01"><a href="x">Al&nbsp;Ash</a>*<td>A<td>10<td>3'
        "<tr><td>B<td>20<td>4<tr><td colspan=2>Team Totals<td>30<td>7</table>"
    )
    assert lines(data) == {"ashal01": (7, 30)}
    assert read(data)[0].names == ["Al Ash"]


@pytest.mark.parametrize(
    ("data", "row", "cause"),
    [
        ("", None, "empty"),
        ("Name,AB,H\n", None, "no players"),
        ("Name,PA,H\nAl Ash,10,3", None, "at_bats ('AB')"),
        ('Name,AB,H,Note\nAl Ash,10,3,"fast\nBo Lee,9,2,slow\n', 2, "quotation mark"),
        ("Name,G,AB,H\nAl Ash, Jr.,30,10,3", 2, "has 5 cells"),
        ("Name,AB,H\n" + "Al Ash,10,3\n".replace("Ash", "A\0sh"), None, "NUL"),
        (
            b"\xff\xfe" + "Name,AB,H\nA".encode("utf-16-le") + b"\x00\xd8,\x001\x00,\x001\x00",
            None,
            "CSV UTF-8",
        ),
        (b"PK\x03\x04 cut short", None, "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", None, "damaged"),
        ('{"a": 1}', None, "no table"),
        ("<html><body>Please sign in</body></html>", None, "no table"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(data, row, cause):
    problem = refusal(data)
    assert cause in problem.message
    assert row in (None, problem.row)


def test_a_workbook_that_unpacks_too_far_is_refused_unread(monkeypatch):
    saved = io.BytesIO(workbook({"Batting": ROWS}))
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(workbooks.MAX_UNPACKED_BYTES))
    monkeypatch.setattr(workbooks, "subprocess", None)
    with pytest.raises(TooLargeError, match="unpacks to more than 256 MiB"):
        read(saved.getvalue())


def test_a_stray_cell_within_the_limit_is_passed_over():
    rows = [[], [None, None, "Name", "AB", "H"], [None, None, "Al Ash", 10, 3]]
    book = workbook({"Batting": rows}, lambda book: book["Batting"].__setitem__("O200000", "x"))
    assert lines(book, columns="hits:5,at_bats:4") == {"al-ash": (3, 10)}


@pytest.mark.parametrize("page", ["mac-roman", "cp850"])
@pytest.mark.parametrize("times", [1, 300])
def test_a_macs_or_doss_accents_are_never_stored_garbled(page, times):
    names = ["José Peña", "Jesús Díaz", "Ramón Báez"] * times
    text = "id,Name,AB,H\n" + "".join(f"p{at},{name},9,2\n" for at, name in enumerate(names))
    assert f"set encoding={page};" in refusal(text.encode(page)).message
    assert read(text.encode(page), encoding=page)[0].names == read(text.encode("cp1252"))[0].names == names


@pytest.mark.parametrize("cell", ["XFD1048576", "CA1048576"])
def test_a_far_cell_is_refused(cell):
    with pytest.raises(TooLargeError, match="stray"):
        read(workbook({"Batting": ROWS}, lambda book: book["Batting"].__setitem__(cell, "x")))


@pytest.mark.parametrize(
    ("start", "repeated", "times", "limit"),
    [
        ("AB,H", ",x", 2_000, "columns"),
        ("AB,H\n", ",", 16_000_001, "cells"),
        ("AB,H\n", "\n", 1_600_000, "rows"),
        ("<table><tr>", "<td colspan=999999999>", 20_000, "cells"),
        ("", "<div>", 1_000, "inside one another"),
        ("", "<table></table>", 60, "tables"),
    ],
)
def test_limits(start, repeated, times, limit):
    with pytest.raises(TooLargeError, match=limit):
        read(start + repeated * times)


def test_the_limit_is_on_players_and_not_on_rows():
    data = b"id,month,AB,H\na,4,9,1\na,5,9,1\nb,4,9,1\nb,5,9,1"
    assert len(read(data, max_players=2)[0]) == 2
    with pytest.raises(TooLargeError, match="2 players"):
        read(data, max_players=1)
