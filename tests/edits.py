"""Small edits of nested data, for trying a reader against all of them."""

from copy import deepcopy

GONE = object()


def _places(tree, trail=()):
    for key in tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield (*trail, key)
        yield from _places(tree[key], (*trail, key))


def edits(tree, values):
    """Every copy of some nested data with one item removed, or replaced by one of these values."""
    for *trail, last in _places(tree):
        for value in (GONE, *values):
            branch = edited = deepcopy(tree)
            for key in trail:
                branch = branch[key]
            if value is GONE:
                del branch[last]
            else:
                branch[last] = value
            yield edited
