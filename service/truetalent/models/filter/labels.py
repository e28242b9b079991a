"""Arrays as they are stored: objects within objects, by name. A name that is lacking stands for zero."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import field, fields
from typing import Any

import numpy as np

from truetalent.stats.arrays import Floats

# Numbers by name, to any depth.
Labelled = Mapping[str, Any]
# The names along each axis.
Axes = Mapping[str, tuple[str, ...]]


def by(*axes: str) -> Any:
    """Declare a dataclass's field as an array along these axes; with none, as one number."""
    return field(metadata={"axes": axes})


def axes_of(kind: Any) -> dict[str, tuple[str, ...]]:
    """Each of a dataclass's fields that is declared `by` some axes, and those."""
    return {each.name: each.metadata["axes"] for each in fields(kind) if each.metadata}


def as_array(labelled: Any, names: Sequence[tuple[str, ...]]) -> Floats:
    return np.array(_listed(labelled, names), np.float64).reshape([len(each) for each in names])


def _listed(labelled: Any, names: Sequence[tuple[str, ...]]) -> Any:
    if not names:
        return labelled or 0.0
    inner = labelled or {}
    if len(names) == 1:
        return [inner.get(name, 0.0) for name in names[0]]
    return [_listed(inner.get(name), names[1:]) for name in names[0]]


def as_labelled(array: Any, names: Sequence[tuple[str, ...]]) -> Any:
    """Zeros are left out."""
    values = array.tolist() if isinstance(array, np.ndarray | np.generic) else array
    if not names:
        return values
    inner = values if len(names) == 1 else (as_labelled(each, names[1:]) for each in values)
    return {name: each for name, each in zip(names[0], inner, strict=True) if each}


def arrays_for(kind: Any, stored: Labelled, axes: Axes) -> dict[str, Any]:
    """The values of a dataclass's labelled fields."""
    return {
        name: as_array(stored.get(name), [axes[each] for each in along]) if along else stored.get(name, 0.0)
        for name, along in axes_of(kind).items()
    }


def labelled(numbers: Any, axes: Axes, only: Collection[str] = ()) -> dict[str, Any]:
    """A dataclass's labelled fields, or `only` some, as they are stored."""
    return {
        name: as_labelled(getattr(numbers, name), [axes[each] for each in along])
        for name, along in axes_of(numbers).items()
        if name in only or not only
    }


def merged(first: Labelled, second: Labelled) -> dict[str, Any]:
    """All of `second`, and whatever else `first` has, at any depth."""
    both = {**first, **second}
    for name in first.keys() & second.keys():
        if isinstance(first[name], Mapping):
            both[name] = merged(first[name], second[name])
    return both
