"""What a user is told beside a result. A note with a code is a warning: someone should act on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from truetalent.errors import Parts, Wording, worded

# Programs branch on these, so none is ever renamed. docs/api.md says what each means.
Code = Literal[
    "selected_players",
    "merged_by_name",
    "matched_by_name",
    "unmatched_players",
    "nobody_joined",
    "ignored_input",
    "skipped_rows",
    "odd_lines",
    "unmarked_pitchers",
    "not_converged",
    "newer_job",
    "name_not_taken",
]


@dataclass(frozen=True)
class Note:
    message: str
    code: Code | None = None
    # Every player concerned.
    ids: tuple[str, ...] = ()
    # The option that would change what it tells of. The command shows its flag.
    option: str | None = None
    # What the message was made of, where it advises settings. It is not stored.
    parts: Parts = field(default=(), compare=False, repr=False)

    @classmethod
    def worded(
        cls, message: Wording, code: Code | None = None, ids: Iterable[str] = (), option: str = ""
    ) -> Self:
        said = worded(message, option=option)
        return cls(said.message, code, tuple(dict.fromkeys(ids)), said.option, said.parts)

    def preceded_by(self, text: str) -> Self:
        return replace(self, message=text + self.message, parts=self.parts and (text, *self.parts))

    @property
    def kind(self) -> str:
        return "warning" if self.code else "note"

    def __str__(self) -> str:
        return self.message


def of_sent_file(notes: Iterable[Note]) -> list[Note]:
    """The notes on a file that is sent to a fit. `merged_by_name` stays the fit's own, of its own players."""
    return [replace(note, code=None, ids=()) if note.code == "merged_by_name" else note for note in notes]


def told(notes: Iterable[Note]) -> dict[str, list[Any]]:
    """A reply's `notes` and `warnings`."""
    messages, warnings = [], []
    for note in notes:
        messages.append(note.message)
        if note.code:
            warnings.append({"code": note.code, "message": note.message, "ids": note.ids})
    return {"notes": messages, "warnings": warnings}
