"""The garbage collector, in processes that are ours. The library leaves its caller's alone."""

import gc


def collect_seldom() -> None:
    """By default it runs every 700 objects, which slows imports and the parsing of a large file."""
    gc.set_threshold(50_000)


def keep_all_so_far() -> None:
    """What lives for good, as all that was imported does, need not be walked again."""
    gc.freeze()
