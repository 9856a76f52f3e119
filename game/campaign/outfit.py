"""Who can carry what, and moving gear between the crew and its stash."""

from game.campaign import people
from game.campaign.lore import Ware
from game.campaign.state import Campaign, Errand, Member
from game.campaign.wares import STR_A_LOAD, bulk, crate_kind, is_one_shot, program_of, things, wares
from game.model.components import Machine
from game.model.net import Deck
from game.model.ruleset import Ruleset
from game.rules.net import decks

SHARED = ("vehicle", "crate")
"""The slots that belong to the whole crew."""
WEAPONS = ("gun", "sidearm", "blade")
_ROOM = {"tool": 3}


def deck_of(member: Member) -> Deck | None:
    found = (things()[ware.name] for ware in people.carried(member, "deck"))
    return next((deck for deck in found if isinstance(deck, Deck)), None)


def room(member: Member, slot: str) -> int:
    if slot == "program":
        deck = deck_of(member)
        return decks.slots(deck) if deck else 0
    if slot == "implant":
        return people.implant_limit(member)
    return people.gadget_limit(member) if slot == "gadget" else _ROOM.get(slot, 1)


def _unusable(rules: Ruleset, member: Member, ware: Ware) -> str | None:
    deck, machine = deck_of(member), things().get(ware.name)
    if (ware.slot == "program" or is_one_shot(ware)) and not (deck and decks.slots(deck)):
        return f"{member.name} has no deck"
    if isinstance(machine, Machine) and not (deck and decks.rigging_level(rules, deck) >= machine.chassis.level):
        return f"needs a deck or controller that rigs level {machine.chassis.level}"
    if ware.slot == "rig" and not people.has_phone(member):
        return "a spook has no phone to run it"
    if ware.slot == "implant" and people.is_spook(member):
        return "no surgeon knows a spook's insides"
    if ware.slot == "armour" and people.stats_now(member)["STR"] <= STR_A_LOAD * bulk(ware):
        return f"it takes STR {STR_A_LOAD * bulk(ware) + 1} to fight in"
    if ware.cures and ware.cures not in member.scars:
        return f"{member.name} has no such scar"
    if ware.slot == "implant" and len(people.carried(member, "implant")) >= room(member, "implant"):
        return f"{member.name}'s body will take no more implants"
    return None


def cannot_take(campaign: Campaign, member: Member, ware: Ware) -> str | None:
    if ware.slot in SHARED:
        owned = ware.name == campaign.vehicle or campaign.crates.get(crate_kind(ware.name)) == "full"
        return "the crew has one" if owned else None
    if ware.name in member.gear and not (ware.slot == "gadget" and (ware.weapon or is_one_shot(ware))):
        return f"{member.name} has it"
    over = overweight(campaign.rules, member, ware)
    return _unusable(campaign.rules, member, ware) or (
        f"{over} over {member.name}'s load: stow something" if over else None
    )


def _excess(member: Member, ware: Ware) -> int:
    """How far over its load a ware would put a member. One who is already over may swap for a thing no heavier."""
    old, load = displaced(member, ware), people.load(member)
    return load + bulk(ware) - (bulk(old) if old else 0) - max(load, people.load_limit(member))


def overweight(rules: Ruleset, member: Member, ware: Ware) -> int:
    """By how much a ware would be too heavy, even with the spare weapons put away."""
    return max(0, _excess(member, ware) - sum(map(bulk, shed(rules, member, ware))))


def shed(rules: Ruleset, member: Member, ware: Ware) -> list[Ware]:
    """The spare weapons that would go to the stash, for a ware to fit within the member's load."""
    over, dropped = _excess(member, ware), list[Ware]()
    if over <= 0:
        return dropped
    guns = people.guns(rules, member)[ware.slot not in ("gun", "sidearm") :]
    for spare in (*people.carried(member, "blade"), *reversed(guns)):
        if over > 0 and spare.slot != ware.slot:
            dropped.append(spare)
            over -= bulk(spare)
    return dropped


def displaced(member: Member, ware: Ware) -> Ware | None:
    """What must go to the stash to make room: another tier of the same program, or else the oldest of its kind."""
    held, deck = people.carried(member, ware.slot), deck_of(member)
    if ware.slot == "program" and (
        same := [old for old in held if program_of(old.name)[0] == program_of(ware.name)[0]]
    ):
        return same[0]
    loaded = list(filter(is_one_shot, held))
    if deck and loaded and is_one_shot(ware) and len(loaded) >= decks.one_shot_slots(deck):
        return loaded[0]
    return held[0] if held and len(held) >= room(member, ware.slot) else None


def give(campaign: Campaign, member: Member, ware: Ware) -> None:
    if ware.slot == "crate":
        campaign.crates[crate_kind(ware.name)] = "full"
    elif ware.slot == "vehicle":
        campaign.stash += [campaign.vehicle] * bool(campaign.vehicle)
        campaign.vehicle = ware.name
    else:
        for old in filter(None, (displaced(member, ware), *shed(campaign.rules, member, ware))):
            member.gear.remove(old.name)
            campaign.stash.append(old.name)
        member.gear.append(ware.name)
        _tidy(campaign, member)


def hand_over(campaign: Campaign, member: Member, ware: Ware) -> None:
    """A gift goes to the member if it takes nothing's place, and otherwise to the stash."""
    crowded = campaign.vehicle if ware.slot == "vehicle" else displaced(member, ware) or _excess(member, ware) > 0
    if crowded or cannot_take(campaign, member, ware):
        campaign.stash.append(ware.name)
    else:
        give(campaign, member, ware)


def _tidy(campaign: Campaign, member: Member) -> None:
    """Stash what a change of deck has left no room or use for."""
    deck, held = deck_of(member), people.carried(member)
    spare = people.carried(member, "program")[room(member, "program") :]
    spare += list(filter(is_one_shot, held))[decks.one_shot_slots(deck) if deck else 0 :]
    spare += [ware for ware in people.carried(member, "drone") if _unusable(campaign.rules, member, ware)]
    for ware in spare:
        member.gear.remove(ware.name)
        campaign.stash.append(ware.name)
    people.refit(member)


def take_back(campaign: Campaign, owner: Member, name: str) -> bool:
    """Take something of a member's own from wherever it has got to, and say whether the crew still had it."""
    borrowers = (member for member in campaign.crew if member.gear.count(name) > member.own.count(name))
    if name in owner.gear:
        owner.gear.remove(name)
    elif name in campaign.stash:
        campaign.stash.remove(name)
    elif name == campaign.vehicle:
        campaign.vehicle = ""
    elif borrower := next(borrowers, None):
        borrower.gear.remove(name)
        _tidy(campaign, borrower)
    else:
        return False
    return True


def lose(member: Member, name: str) -> None:
    """Something that a member carried is used up, wrecked or left behind."""
    member.gear.remove(name)
    if name in member.own:
        member.own.remove(name)


def lose_vehicle(campaign: Campaign) -> None:
    for member in campaign.crew:
        member.own = [name for name in member.own if name != campaign.vehicle]
    campaign.vehicle = ""


def taking(campaign: Campaign, member: Member, name: str) -> Errand:
    """Hand a member something from the stash."""
    ware = wares()[name]

    def take() -> None:
        campaign.stash.remove(name)
        give(campaign, member, ware)
        campaign.note(f"{member.name} takes from the stash: {name}.")

    refusal = cannot_take(campaign, member, ware) if name in campaign.stash else "it is not in the stash"
    return Errand(f"{member.name} takes from the stash: {name}", take, refusal)


def stowing(campaign: Campaign, member: Member, name: str) -> Errand:
    def stow() -> None:
        member.gear.remove(name)
        campaign.stash.append(name)
        _tidy(campaign, member)
        campaign.note(f"{member.name} leaves in the stash: {name}.")

    return Errand(f"Stow {name}", stow, "an implant stays in" if wares()[name].slot == "implant" else None)
