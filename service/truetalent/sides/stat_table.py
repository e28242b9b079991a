"""Every stat that can be asked for, by name."""

from truetalent.sides.batting import BATTING
from truetalent.sides.stats import Stat as Stat

STATS = {name: stat for name, stat in BATTING.stats.items() if stat.is_public}
