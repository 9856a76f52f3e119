"""A scenario's `[[side]]` tables: who is neutral, and who is allied with whom."""

from game.content.entry import Entry
from game.model.setup import Camp


def _teams(sides: list[str], named: dict[str, tuple[str, ...]]) -> dict[str, set[str]]:
    """Each side with all to whom a chain of alliances joins it."""
    teams = {side: {side} for side in sides}
    for side, allies in named.items():
        team = teams[side].union(*(teams[ally] for ally in allies))
        teams |= dict.fromkeys(team, team)
    return teams


def read_camps(top: Entry, sides: list[str]) -> tuple[Camp, ...]:
    """`sides` are those of the units, the player's first."""
    entries: dict[str, Entry] = {}
    neutrals, named = set[str](), dict[str, tuple[str, ...]]()
    for entry in top.entries("side"):
        entry.require("name")
        side = entry.as_word("name", entry.raw("name"), sides, "side") if "name" in entry else None
        neutral, allies = entry.flag("neutral"), entry.words("allies", sides, "side")
        entry.finish()
        if side in entries:
            entry.complain("name", f"the side '{side}' is described twice")
        elif side:
            entries[side], named[side] = entry, allies
            neutrals |= {side} if neutral else set()
    for side, entry in entries.items():
        if side == sides[0] and side in neutrals:
            entry.complain("neutral", f"'{side}' is the player's side, which cannot be neutral")
        for ally in named[side]:
            if ally == side:
                entry.complain("allies", f"'{side}' cannot be its own ally")
            elif neutral_one := next((each for each in (side, ally) if each in neutrals), None):
                entry.complain("allies", f"'{side}' cannot be an ally of '{ally}', since '{neutral_one}' is neutral")
            elif ally in entries and entries[ally].raw("allies") == []:
                entry.complain("allies", f"'{side}' names '{ally}' as an ally, but '{ally}' says that it has none")
    teams = _teams(sides, named)
    if entries and not top.problems.found:
        _check_chains(sides, named, teams, entries)
        warring = set(sides) - neutrals
        if len(warring) > 1 and warring == teams[sides[0]] and not top.listed("objective"):
            top.complain("side", f"{' and '.join(sorted(warring))} are allies, so there is no one to fight")
    return tuple(
        Camp(side, side in neutrals, tuple(ally for ally in sides if ally != side and ally in teams[side]))
        for side in sides
        if side in neutrals or len(teams[side]) > 1
    )


def _check_chains(
    sides: list[str], named: dict[str, tuple[str, ...]], teams: dict[str, set[str]], entries: dict[str, Entry]
) -> None:
    """An ally's ally is an ally, but the player's side is never given one that way."""

    def are_declared(a: str, b: str) -> bool:
        return b in named.get(a, ()) or a in named.get(b, ())

    player = sides[0]
    for far in (side for side in sides[1:] if side in teams[player] and not are_declared(player, side)):
        for link in (side for side in sides if are_declared(side, far) and are_declared(side, player)):
            cause = f"'{link}' is an ally of both '{player}' and '{far}', which are at war with each other"
            (entries.get(link) or entries[far]).complain("allies", cause)
