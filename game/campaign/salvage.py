"""Which of the squad's weapons and machines come home from a fight. After a win the crew gathers up what it can."""

from collections import Counter

from game.campaign import deploy, outfit, people
from game.campaign.state import Campaign, Member
from game.model.components import Kit
from game.model.scene import Scene
from game.session.fight import Fight
from game.world.apply import apply
from game.world.state import World


def _names(kit: Kit) -> Counter[str]:
    return Counter(weapon.name for weapon in kit.weapons)


def sort_weapons(campaign: Campaign, fight: Fight, fought: dict[int, Member], home: list[int], *, won: bool) -> None:
    """Settle the weapons that left their owners' hands. `home` lists those of `fought` who get home.

    A weapon that is recovered goes back to its owner, or to the stash if its owner is dead or a prisoner.
    """
    scene, recruits = fight.world.truth, fight.header.setup.recruits
    brought = {who: _names(recruits[who].part(Kit)) for who in fought}
    found: Counter[str] = Counter()
    for who in scene.kit if won else home:
        found += _names(scene.kit[who]) - (_names(recruits[who].part(Kit)) if who < len(recruits) else Counter())
    for who, member in sorted(fought.items(), key=lambda pair: pair[0] not in home):
        gone = brought[who] - _names(scene.kit[who])
        for name in (ware.name for ware in people.carried(member) if ware.slot in outfit.WEAPONS and gone[ware.name]):
            if not found[name]:
                outfit.lose(member, name)
                campaign.note(f"{member.name} has lost: {name}.", "bad")
            elif who not in home:
                member.gear.remove(name)
                campaign.stash.append(name)
            found -= Counter([name])


def _driven(scene: Scene, who: int) -> set[int]:
    return {mounts[who].vehicle for mounts in (scene.seat, scene.link) if who in mounts}


def driven_off(fight: Fight, leavers: list[int]) -> set[int]:
    """The vehicles that these were aboard or rigging as they left the fight or as it ended, and those in their bays."""
    world, last = World(fight.header.setup), dict[int, set[int]]()
    for step in fight.steps:
        last |= {who: _driven(world.truth, who) for who in leavers if who not in world.truth.out}
        for event in step.events:
            apply(world, event)
    last |= {who: _driven(world.truth, who) for who in leavers if who not in world.truth.out}
    vehicles = {vehicle for driven in last.values() for vehicle in driven}
    return vehicles | {load for load, seat in world.truth.seat.items() if seat.vehicle in vehicles}


def sort_machines(
    campaign: Campaign, fight: Fight, squad: list[Member], ours: dict[str, int], leavers: list[int], *, won: bool
) -> None:
    """`leavers` are those who left on their feet. A drone follows its owner out, but a vehicle must be driven."""
    scene, side = fight.world.truth, fight.header.setup.sides[0]
    driven = set() if won else driven_off(fight, leavers)

    def is_lost(name: str, *, follows: bool = False) -> bool:
        if (who := ours.get(name)) is None:
            return False
        wrecked, saved = not scene.hull[who].hp, won or (scene.motion[who].keys == side and (follows or who in driven))
        if wrecked or not saved:
            campaign.note(f"{name} is {'wrecked' if wrecked else 'left behind'}.", "bad")
        return wrecked or not saved

    for member in squad:
        if is_lost(deploy.drone_name(member), follows=ours.get(member.name) in leavers):
            outfit.lose(member, people.carried(member, "drone")[0].name)
    if is_lost(deploy.vehicle_name(campaign)):
        outfit.lose_vehicle(campaign)
