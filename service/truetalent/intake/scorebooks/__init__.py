"""How each side's lines stand in files. The reading asks one of these, and is the same for both."""

from truetalent.intake.scorebooks import batting, pitching
from truetalent.intake.scorebooks.scorebook import Scorebook

SCOREBOOKS: dict[str, Scorebook] = {book.side.name: book for book in (batting.BOOK, pitching.BOOK)}
