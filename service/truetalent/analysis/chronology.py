"""Which of a league's fits stand, and which comes before which."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from truetalent.errors import InvalidInputError

AnyFit = TypeVar("AnyFit")
When = TypeVar("When", str, int)


def unreplaced(fits: Sequence[AnyFit], as_of: Callable[[AnyFit], str | None]) -> list[AnyFit]:
    """Of fits in the order sent, the last for each day, and all that have no date."""
    last_for = {as_of(fit): place for place, fit in enumerate(fits)}
    return [fit for place, fit in enumerate(fits) if as_of(fit) is None or last_for[as_of(fit)] == place]


def check_not_later(since: When | None, own: When | None) -> None:
    """Both are days, or both seasons. From a later fit, every change would be shown backwards."""
    if since is not None and own is not None and since > own:
        message = f"is a fit of {since}, which is later than this one, of {own}; swap the two"
        raise InvalidInputError.at("since", message, option="since")
