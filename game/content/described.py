"""Gear that is given by its name in the catalogue, as a table, or as both."""

from game.content.entry import Entry, match


def described(
    owner: Entry, kind: str, value: object, number: int | None = None, *, defined_by: tuple[str, ...]
) -> Entry | None:
    """The full description of something given as a catalogue name, as a table, or as a table on top of either.

    A table builds on the catalogue entry that its `type` names or, if it lacks any key that would define it afresh,
    on the one with its `name`.
    """
    entry = owner.as_entry(kind, {"name": value} if isinstance(value, str) else value, number)
    if entry is None:
        return None
    base = entry.text("type") or ("" if any(key in entry for key in defined_by) else entry.text("name"))
    if base:
        table = owner.catalogue.look_up(kind, base)
        if table is None and ("type" in entry or isinstance(value, str)):
            owner.complain(kind, owner.catalogue.not_listed(kind, base, owner.catalogue.names(kind)))
            return None
        if table is not None:
            if match(entry.text("name", base), [base]):
                entry.replace("name", table["name"])
            entry.inherit(table)
    return entry
