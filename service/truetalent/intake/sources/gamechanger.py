"""GameChanger's season export: Batting, Pitching and Fielding side by side, with totals and a glossary."""

from truetalent.intake.sources.source import Source

SOURCE = Source("GameChanger", marks=("number last first",))
