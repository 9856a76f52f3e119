"""A fighter's perks, quirks and bonds in words."""

from game.model.components import Sheet


def particulars(sheet: Sheet) -> list[str]:
    return [*sheet.perks, *sheet.quirks, *(f"bond: {name}" for name in sheet.bonds)]
