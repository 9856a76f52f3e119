"""Sensible defaults: what to level, hire, hand out, ask for and buy before the next job."""

from collections.abc import Callable, Iterator
from functools import partial

import msgspec

from game.campaign import (
    contacts,
    deploy,
    doctrines,
    growth,
    hiring,
    market,
    offers,
    outfit,
    people,
    programs,
    supply,
    talents,
)
from game.campaign.doctrines import NONE, Doctrine
from game.campaign.lore import Ware
from game.campaign.state import Campaign, Errand, Member, Offer
from game.campaign.wares import crate_name, program_name, program_of, rotary_class, things, wares
from game.model.base import replace
from game.model.components import Machine
from game.model.gear import Armour, Weapon
from game.model.net import Deck
from game.model.ruleset import Ruleset
from game.model.words import WeaponTag
from game.rules.core.perks import GRIP
from game.rules.core.rolls import against
from game.rules.gunfire import recoil, rotary, shooting
from game.rules.net import decks

Errands = list[Callable[[], Errand]]
"""Each errand is looked at afresh when its turn comes, since the rolls before it may have changed things."""

FULL_CREW = 5
THROWERS = 2
"""More than this would only be throwing at the same enemies."""
LEAST_ODDS = 25
WORTH_HAVING, WORTH_A_ROLL = 4, 8
CRATE, FIRST_VEHICLE, ARMED_DRONE = 50, 10, 8
"""The worth of a needed crate, a first vehicle and an armed drone, on the scale of `worth`."""
ANSWER = 8
"""What a first answer to the next job's doctrine adds to a ware's worth."""
CURE, DRAWBACK, SPARE_WEAPON = 14, 3, 2
PORTABLE = ("light", "medium")
"""The rotary guns that a crew can hold and keep fed."""
PROGRAMS = ("spike", "skeleton key", "ward", "freeze", "static", "glitch")
"""The most useful first."""
_TRICKY: frozenset[WeaponTag] = frozenset(
    ("single-load", "rare-ammo", "dangerous", "explosive", "tripod", "stun", "fire", "double belt")
)


def _rate(rules: Ruleset, member: Member, gun: Weapon) -> int:
    """The tenths of a hit in a second that this member's strength and perks get out of a gun."""
    control = people.stats_now(member)["STR"] + rules.recoil.steady + GRIP * ("iron grip" in member.perks)
    kick = recoil.kick_of(rules, gun.calibre)
    if gun.burst:
        rate = 15 - max(0, 4 * kick - control) // 6 + 2 * ("withering fire" in member.perks)
    else:
        rate = 12 - max(0, 2 * kick - control) // 6 if shooting.fires_twice(gun) else 7
        rate += (2 + 2 * ("scope" in gun.tags)) * ("deadeye" in member.perks)
    close = sum(perk in member.perks for perk in ("room clearer", "follow through", "long shot"))
    return max(5, rate + 2 * close * (gun.range <= 15))


def _gun_worth(rules: Ruleset, member: Member, gun: Weapon) -> int:
    """Estimate the damage that this member does with a gun in a second, in tenths of a point."""
    if _TRICKY.intersection(gun.tags) or gun.rotary not in ("", *PORTABLE):
        return 0
    rate = _rate(rules, member, gun)
    if gun.rotary:
        steady = rules.tests.stat_multiple * people.stats_now(member)["STR"] + against(
            rules, rotary.CLASSES[gun.rotary].level
        )
        rate = 23 * max(0, min(95, steady)) // 100
    skill, reach = min(90, people.skill(rules, member, gun.skill)), 60 + min(gun.range, 25) + 2 * min(gun.magazine, 8)
    return (gun.damage.highest + gun.damage.count) * rate * skill * reach // 20_000


def _lights_the_dark(ware: Ware) -> bool:
    return "night goggles" in ware.items or "night sight" in ware.traits


def worth(rules: Ruleset, member: Member, ware: Ware) -> int:
    """How much good a ware does this member, as a rough figure for comparing."""
    thing, decker = things().get(ware.name), people.calling(member) == people.DECKER
    if isinstance(thing, Weapon):
        if ware.slot == "grenade":
            arm = people.skill(rules, member, "throw") + 30 * ("short fuse" in member.perks)
            return (
                thing.damage.highest * max(0, arm - 25) // 30 * ("explosive" in thing.tags and "stun" not in thing.tags)
            )
        return _gun_worth(rules, member, thing) if thing.gun else 0
    if isinstance(thing, Armour):
        slowing = thing.coverage in ("cumbersome", "immobile") and "powered" not in thing.tags
        return 0 if slowing else 9 * thing.die.sides
    if isinstance(thing, Deck):
        return 8 * decks.slots(thing) * decker
    if ware.slot == "program":
        program, tier = program_of(programs.as_run(member, ware.name))
        return decker * (program in PROGRAMS and tier <= 3) * (10 + 4 * tier - (*PROGRAMS, program).index(program))
    if ware.cures:
        return CURE * (ware.cures in member.scars)
    needed = {"medkit": people.MEDIC, "datajack": people.DECKER, "lockpicks": people.CRIMINAL}
    items = sum(10 for item in ware.items if needed.get(item) == people.calling(member))
    sees = people.is_spook(member) or any(_lights_the_dark(held) for held in people.carried(member) if held != ware)
    sight = 7 * (_lights_the_dark(ware) and not sees)
    figures = ware.skills.get("rifle", 0) + ware.skills.get("spot", 0) // 3 + 4 * sum(ware.stats.values())
    figures -= DRAWBACK * (ware.drawback is not None)
    return (items + sight + figures + 10 * ware.ward) // (3 if ware.slot == "gadget" else 1)


def _is_heavy(ware: Ware) -> bool:
    thing = things().get(ware.name)
    return isinstance(thing, Weapon) and thing.gun and bool(thing.skill == "heavy" or thing.radius or thing.rotary)


def gain(rules: Ruleset, member: Member, ware: Ware) -> int:
    """How much more a ware is worth to a member than whatever it would send to the stash.

    A gun counts only as far as it beats the best gun that the member already has.
    """
    old = outfit.displaced(member, ware)
    if old and _is_heavy(old) and not worth(rules, member, old):
        return 0  # The player chose it for a purpose that no figure here weighs.
    if ware.slot in ("gun", "sidearm"):
        guns = [worth(rules, member, held) for held in people.carried(member) if held.slot in ("gun", "sidearm")]
        return worth(rules, member, ware) - max(guns, default=0)
    if ware.slot == "gadget" and old:
        return 0
    shed = outfit.shed(rules, member, ware)
    kept = [worth(rules, member, gun) for gun in people.guns(rules, member) if gun not in shed]
    loss = sum(SPARE_WEAPON + max(0, worth(rules, member, spare) - max(kept, default=0)) for spare in shed)
    return worth(rules, member, ware) - (worth(rules, member, old) if old else 0) - loss


def _hardware_need(campaign: Campaign, member: Member, ware: Ware) -> int:
    """A rotary gun is no good without a crate to be sure of."""
    if kind := rotary_class(ware):
        fed = kind in campaign.crates or market.quote(campaign, member, wares()[crate_name(kind)]).sure
        return gain(campaign.rules, member, ware) * fed
    if ware.slot == "vehicle":
        return FIRST_VEHICLE * (not campaign.vehicle)
    drone = things()[ware.name]
    return ARMED_DRONE * (isinstance(drone, Machine) and bool(drone.kit.weapons))


def _need(campaign: Campaign, member: Member, ware: Ware, *, hardware: bool) -> int:
    """A ware's gain to one member, allowing for what the rest of the crew already has."""
    if ware.slot == "grenade" and not people.carried(member, "grenade"):
        throwers = sum(bool(people.carried(other, "grenade")) for other in campaign.crew)
        return gain(campaign.rules, member, ware) * (throwers < THROWERS or "short fuse" in member.perks)
    if ware.slot == "crate":
        return CRATE * any(ware.name == crate_name(rotary_class(held)) for held in people.carried(member, "gun"))
    if ware.slot in ("vehicle", "drone") or rotary_class(ware):
        return _hardware_need(campaign, member, ware) if hardware else 0
    return gain(campaign.rules, member, ware)


def _handouts(campaign: Campaign, *, hardware: bool) -> Iterator[tuple[Member, str]]:
    for name in sorted(campaign.stash, key=lambda name: -wares()[name].price):
        ware = wares()[name]
        takers = [member for member in campaign.crew if not outfit.cannot_take(campaign, member, ware)]
        if ware.slot == "gadget":
            free = (member for member in takers if not outfit.shed(campaign.rules, member, ware))
            takers = [member for member in free if not outfit.displaced(member, ware)]
        else:
            takers = [member for member in takers if _need(campaign, member, ware, hardware=hardware) > 0]
        if takers:
            yield max(takers, key=lambda member: gain(campaign.rules, member, ware)), name


def _best_buy(campaign: Campaign, doctrine: Doctrine, *, big: bool, hardware: bool) -> tuple[Member, Ware] | None:
    best, most = None, 0
    on_sale = [ware for ware in wares().values() if supply.in_stock(campaign, ware)]
    squad = deploy.squad_of(campaign) or campaign.crew
    unanswered = not any(doctrines.can_answer(doctrine, member) for member in squad)
    for member in squad:
        for ware in on_sale:
            good = _need(campaign, member, ware, hardware=hardware and not big)
            if unanswered and good >= 0 and ware.slot != "deck" and doctrines.is_answer(doctrine, ware):
                good += ANSWER
            if good < WORTH_HAVING or market.buying(campaign, member, ware).refusal:
                continue
            offer = market.quote(campaign, member, ware)
            if not offer.sure and (good < WORTH_A_ROLL or offer.likelihood < LEAST_ODDS or offer.big != big):
                continue
            if good * offer.likelihood > most:
                best, most = (member, ware), good * offer.likelihood
    return best


def _copy(campaign: Campaign) -> Campaign:
    return msgspec.json.decode(msgspec.json.encode(campaign), type=Campaign)


def _for(campaign: Campaign, errand: Callable[..., Errand], who: int, *rest: object) -> Errand:
    return errand(campaign, campaign.member(who), *rest)


def outfitting(campaign: Campaign, doctrine: Doctrine = NONE, *, hardware: bool = False) -> Errands:
    """Hand out the stash, then shop, with any big purchase last. It is worked out on a copy, where no die is thrown
    and every purchase comes off.

    `hardware` lets in a first vehicle, armed drones and rotary guns, though never as a big purchase. They are not
    offered to the player, as bots win no more with them.
    """
    trial, plan = _copy(campaign), Errands()
    while handout := next(_handouts(trial, hardware=hardware), None):
        plan.append(partial(_for, campaign, outfit.taking, handout[0].id, handout[1]))
        outfit.taking(trial, *handout).run()
    for big in (False, True):
        while choice := _best_buy(trial, doctrine, big=big, hardware=hardware):
            member, ware = choice
            offer = market.quote(trial, member, ware)
            plan.append(partial(_for, campaign, market.buying, member.id, ware))
            outfit.give(trial, member, ware)
            member.cash -= offer.price * offer.cash
            trial.stock = [name for name in trial.stock if name != ware.name]
            if not offer.sure:
                trial.tried.append(ware.name)
                trial.credit_used += 1
            if offer.big:
                break
    return plan


def _calls(campaign: Campaign, offer: Offer) -> Errands:
    """A look at the site of a job that is harder than usual or has a lieutenant on it, and otherwise a seller."""
    if not offer.cased and (
        offer.lieutenant or offer.kind != "job" or offer.strength > offers.usual_strength(campaign)
    ):
        return [partial(contacts.asking_for_look, campaign, offer)]
    return [partial(contacts.asking_for_seller, campaign, contacts.KINDS[1 - campaign.jobs % 2])]


def _levels(campaign: Campaign) -> Errands:
    return [partial(growth.levelling, campaign, member) for member in campaign.crew if growth.can_level(member)]


def _writing(campaign: Campaign) -> Errands:
    """Each idle decker starts on the program that would do it most good, as its author would run it."""
    plan, rules = Errands(), campaign.rules
    for member in (one for one in campaign.crew if people.calling(one) == people.DECKER and not one.project):
        names = (program_name(name, tier) for name in PROGRAMS for tier in (1, 2))
        gains = {name: gain(rules, replace(member, written=[*member.written, name]), wares()[name]) for name in names}
        best = max(gains, key=gains.__getitem__)
        if gains[best] >= WORTH_HAVING:
            plan.append(partial(programs.writing, campaign, member, best))
    return plan


def perks_due(campaign: Campaign) -> Errands:
    """Take the best suited perk for each one that is due. This is for bots; a player is asked to choose."""
    return [
        partial(talents.learning, campaign, member)
        for member in campaign.crew
        for _ in range(member.level - len(member.perks))
    ]


def shopping(campaign: Campaign, offer: Offer | None = None, *, hardware: bool = False) -> Errands:
    """Plan the purchases and programs, and then any levels that were put off to make the most of a windfall."""
    return [
        *outfitting(campaign, doctrines.met_on(campaign, offer) if offer else NONE, hardware=hardware),
        *_writing(campaign),
        *_levels(campaign) * (campaign.purse.shift > 0),
    ]


def mustering(campaign: Campaign, offer: Offer) -> Errands:
    """Calls, levels, recruits and the advance: all that should come before the shopping."""
    plan = _calls(campaign, offer)
    plan += _levels(campaign) * (campaign.purse.shift <= 0)
    wanted = max(deploy.SQUAD, FULL_CREW - len(campaign.prisoners)) - len(campaign.crew)
    willing = [member for member in reversed(campaign.candidates) if hiring.fee(campaign, member).likelihood >= 50]
    plan += [partial(hiring.hiring, campaign, member) for member in willing[: max(0, wanted)]]
    return [*plan, partial(offers.advancing, campaign, offer)]
