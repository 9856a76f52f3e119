"""Small edits of nested data, for trying a reader against all of them."""

GONE = object()


def _places(tree, whole, trail=()):
    if any(tree is branch for branch in whole):
        return
    for key in tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield (*trail, key)
        yield from _places(tree[key], whole, (*trail, key))


def _edited(tree, trail, value):
    key, *rest = trail
    copy = tree.copy()
    copy[key] = _edited(tree[key], rest, value) if rest else value
    if copy[key] is GONE:
        del copy[key]
    return copy


def edits(tree, values, whole=()):
    """Every copy of some nested data with one item removed, or replaced by one of these values.

    Nothing is edited inside the branches that are in `whole`. The copies share whatever is not edited.
    """
    for trail in _places(tree, whole):
        for value in (GONE, *values):
            yield _edited(tree, trail, value)
