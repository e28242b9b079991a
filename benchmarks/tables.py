"""Markdown tables."""

from typing import NamedTuple

SIZES = (600, 25_000)


class Ratio(NamedTuple):
    work: str
    seconds: float
    peer: str
    peer_seconds: float
    target: float | None
    # Whether the peer does less than we do, so that the aim is only to stay near it.
    is_floor: bool = False

    def cells(self):
        ratio = self.seconds / self.peer_seconds if self.is_floor else self.peer_seconds / self.seconds
        words, bound = ("as long", "at most") if self.is_floor else ("as fast", "at least")
        target = f"{bound} {self.target}×" if self.target else ""
        peer = f"{self.peer} {duration(self.peer_seconds)}"
        return self.work, duration(self.seconds), peer, f"{ratio:.{1 if ratio > 3 else 2}f}× {words}", target


def duration(seconds):
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.003 else 1 if seconds < 0.03 else 0}f} ms"


def print_ratios(title, ratios):
    print_table(title, ("work", "ours", "peer", "ratio", "target"), [each.cells() for each in ratios])


def print_table(title, header, rows):
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header)):
        print("| " + " | ".join(row) + " |")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
