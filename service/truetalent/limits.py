"""The fixed limits on input, each far above real use. docs/operations.md and files.md state them."""

from truetalent.errors import TooLargeError

MAX_PLAYERS = 250_000
MAX_BODY_BYTES = 64 * 2**20
MAX_BYTES_IN_FLIGHT = 400 * 2**20
MAX_HEADER_BYTES = 64 * 2**10
MAX_HEADERS = 200
MAX_CONNECTIONS = 1000
MAX_AT_BATS = 100_000
MAX_HISTORY = 30
# A season may have a line for each level and club.
MAX_HISTORY_LINES = 120
MAX_FEATURES = 20
MAX_FEATURE_SIZE = 1e12
MAX_COVARIATES = 30
MAX_FILES = 40
MAX_MODELS = 50
MAX_SEASONS = 200
# In a backtest's `rows`: the players scored, times the models and baselines.
MAX_ROW_PREDICTIONS = 250_000
# In the report that the server makes of a fit. A browser hardly opens more.
MAX_REPORT_PLAYERS = 20_000
# The players whose totals are explained at once. Each total rests on the steps of several rates.
MAX_EXPLAINED_TOTALS = 20_000
MAX_COMPARED = 20
MAX_TRADED_SEASONS = 6
MAX_GAMES = 500
MAX_SEASONS_AHEAD = 5
MAX_PARKS = 500
MAX_TEXT = 200
MAX_OPTIONS = 50
# Of a JSON body, counted before it is parsed, since parsing is what takes the memory.
MAX_JSON_CONTAINERS = 2_500_000
MAX_JSON_VALUES = 10_000_000
MAX_WAIT_SECONDS = 300
# Of a file.
MAX_ROWS = 1_500_000
MAX_COLUMNS = 1_000
MAX_CELLS = 16_000_000
MAX_SHEETS = 50
MAX_ELEMENTS = 4_000_000
# The header stands within this many rows of the top.
HEADER_ROWS = 50


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise TooLargeError(f"The file has more than {limit:,} {what}; keep only the table that you need.")
