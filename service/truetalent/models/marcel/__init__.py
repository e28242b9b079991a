"""Tom Tango's Marcel, the baseline that any projection should beat. docs/methods.md defines it."""
