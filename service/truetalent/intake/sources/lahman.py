"""Lahman's database: a row a stint. Its ids are Baseball-Reference's for nearly everyone."""

from truetalent.intake.sources import Source

SOURCE = Source("Lahman", marks="playerid yearid", id_system="bbref", id_headers="bbrefid keybbref brefid")
