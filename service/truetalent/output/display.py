"""A small table, laid out for a terminal or a notebook."""

import html
from collections.abc import Collection, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Display:
    title: str
    header: list[str]
    rows: Sequence[Sequence[str]]
    # The columns that hold words; numbers stand to the right.
    left: Collection[int]
    notes: Sequence[str]
    legend: str = ""
    below: "Display | None" = None

    def text(self) -> str:
        """The table without its notes."""
        columns = [
            _aligned(list(map(printable, column)), place in self.left)
            for place, column in enumerate(zip(self.header, *self.rows, strict=True))
        ]
        lines = ("  ".join(row).rstrip() for row in zip(*columns, strict=True))
        parts = printable(self.title), "\n".join(lines), self.legend, self.below and self.below.text()
        return "\n\n".join(part for part in parts if part)

    def html(self) -> str:
        def row(cells: Sequence[str], tag: str) -> str:
            sides = ("left" if place in self.left else "right" for place in range(len(cells)))
            written = (
                f'<{tag} style="text-align:{side}">{html.escape(cell)}</{tag}>'
                for side, cell in zip(sides, cells, strict=True)
            )
            return f"<tr>{''.join(written)}</tr>"

        body = "".join(row(cells, "td") for cells in self.rows)
        notes = "".join(f"<li>{html.escape(note)}</li>" for note in self.notes)
        return (
            f"<p><b>{html.escape(self.title)}</b></p>"
            f"<table><thead>{row(self.header, 'th')}</thead><tbody>{body}</tbody></table>"
            f"<p>{html.escape(self.legend)}</p><ul>{notes}</ul>{self.below.html() if self.below else ''}"
        )


def printable(text: str) -> str:
    """Text that can't move a terminal's cursor."""
    return text if text.isprintable() else "".join(each if each.isprintable() else " " for each in text)


def _aligned(cells: list[str], left: bool) -> list[str]:
    if max("".join(cells), default="") < "\u0300":
        widths = list(map(len, cells))
    else:
        from rich.cells import cell_len

        widths = list(map(cell_len, cells))
    widest = max(widths)
    gaps = (" " * (widest - width) for width in widths)
    return [cell + gap if left else gap + cell for cell, gap in zip(cells, gaps, strict=True)]
