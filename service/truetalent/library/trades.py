"""`truetalent.trade`, for fits that were made in this process."""

from dataclasses import replace
from typing import Any

from truetalent.analysis import trading
from truetalent.errors import InvalidInputError
from truetalent.library.fits import fitted_here
from truetalent.results.fits import Fit
from truetalent.results.trades import Trade, sides_given
from truetalent.sides.trade_options import Entry, TradeOptions, entries_of
from truetalent.sides.values import plain


def trade(*sides: Any, fit: Fit | None = None, **options: Any) -> Trade:
    """Each side's wins, and the chance that it comes out ahead.

    A side lists what it gets, each as {"fit": a fit, "player": an id, a name or a record, "seasons": 3}.
    With `fit`, an id or a name will do. The options are `seasons` and `level`.
    """
    asked = TradeOptions.read_beside(plain(options))
    given = sides_given(sides) if sides else options.get("sides")
    entries = [replace(each, player=plain(each.player)) for each in entries_of(given, fit, asked.seasons)]
    replies, notes = trading.trade(entries, list(map(_source, entries)), asked.level)
    said = list(dict.fromkeys([*(note for entry in entries for note in entry.fit.said), *notes]))
    return Trade.of({"level": asked.level, "sides": replies}, said)


def _source(entry: Entry) -> trading.Source:
    try:
        fitted = fitted_here(entry.fit, f"{entry.field}.fit")
    except InvalidInputError as error:
        raise InvalidInputError(map(entry.named_in, error.errors)) from None
    return trading.Source(entry.fit.id, fitted)
