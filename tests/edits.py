"""Small edits of nested data, for trying a reader against all of them."""

GONE = object()


def _places(tree, trail=()):
    for key in tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield (*trail, key)
        yield from _places(tree[key], (*trail, key))


def _edited(tree, trail, value):
    key, *rest = trail
    copy = tree.copy()
    copy[key] = _edited(tree[key], rest, value) if rest else value
    if copy[key] is GONE:
        del copy[key]
    return copy


def edits(tree, values):
    """Every copy of some nested data with one item removed, or replaced by one of these values.

    The copies share the branches that are not edited.
    """
    for trail in _places(tree):
        for value in (GONE, *values):
            yield _edited(tree, trail, value)
