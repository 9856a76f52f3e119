"""A decker's and a rigger's actions."""

from collections.abc import Callable

from msgspec.structs import replace

from game.engine import devices, ice, links, netsight
from game.engine.table import Table
from game.model import orders as o
from game.model.components import Link
from game.model.events import Heard
from game.model.geometry import ceil_div, within
from game.rules import decking, decks, driving, riding, rigging


def jack_in(table: Table, who: int, order: o.JackIn) -> None:
    scene, mind = table.scene, decking.avatar_id(table.scene, who)
    avatar = scene.avatar[mind]
    table.amend(mind, scene.avatar, intellect=avatar.intellect - decking.REENTRY * avatar.dumped, dumped=False)
    table.tell(mind, "jacks in", order.node)
    netsight.move(table, mind, order.node)
    links.depart(table, who)


def jack_out(table: Table, who: int, _: o.JackOut) -> None:
    links.come_back(table, who)


def rest(table: Table, who: int, _: o.Rest) -> None:
    mind, avatar = decking.avatar_id(table.scene, who), decking.avatar_of(table.scene, who)
    intellect = min(avatar.most, avatar.intellect + table.throw(decking.REST, who, "rest"))
    table.amend(mind, table.scene.avatar, intellect=intellect, rested=True)
    table.tell(mind, "rests", detail=str(intellect - avatar.intellect))


def hop(table: Table, who: int, order: o.Hop) -> None:
    mind = decking.avatar_id(table.scene, who)
    netsight.move(table, mind, order.node)
    table.tell(mind, "hops", order.node)


def _attempt(table: Table, who: int, order: decking.NetOrder, target: int | None) -> bool:
    """Pay for an action, and make its test if it has one."""
    scene, mind = table.scene, decking.avatar_id(table.scene, who)
    chance = decking.hack_chance(scene, who, order)
    ice.spend(table, mind, decking.cost(scene, who, order))
    return chance is None or table.test(mind, "hack", chance, target).success


def hack(table: Table, who: int, order: o.Hack) -> None:
    if _attempt(table, who, order, order.target):
        mind, bonus = decking.avatar_id(table.scene, who), decking.attack_bonus(table.scene, who, order)
        ice.zap(table, mind, order.target, decking.BARE_ATTACK, bonus)


def use(table: Table, who: int, order: o.Use) -> None:
    if _attempt(table, who, order, order.device):
        devices.operate(table, table.scene.side_of(who), order.device, order.on)


class Running:
    """A program that has got through, with a method for what each does."""

    def __init__(self, table: Table, who: int, order: o.Run) -> None:
        self.table, self.scene, self.who, self.order = table, table.scene, who, order
        self.mind, self.avatar = decking.avatar_id(table.scene, who), decking.avatar_of(table.scene, who)
        self.tier, self.side = decking.tier_of(table.scene, who, order), table.scene.side_of(who)
        self.target = who if order.target is None else order.target
        self.until = table.scene.clock.second + self.tier + 1
        assert self.avatar.node is not None
        self.node = self.avatar.node

    def scan(self) -> None:
        near = (node for node, hops in decking.hops_from(self.scene, self.node).items() if hops <= self.tier + 1)
        netsight.reveal(self.table, self.table.world.views[self.side], near)
        netsight.survey(self.table)

    def ward(self) -> None:
        self.table.amend(self.mind, self.scene.avatar, ward=max(self.avatar.ward, ceil_div(self.tier, 2)))

    def spike(self) -> None:
        ice.zap(
            self.table,
            self.mind,
            self.target,
            decking.BARE_ATTACK,
            decking.attack_bonus(self.scene, self.who, self.order),
        )

    def freeze(self) -> None:
        if self.target in self.scene.ice:
            self.table.amend(self.target, self.scene.ice, frozen=self.until)
        else:
            self.table.amend(self.scene.avatar[self.target].decker, self.scene.nerves, stunned=1)
        self.table.tell(self.target, "freezes")

    def ghost(self) -> None:
        self.table.amend(self.mind, self.scene.avatar, ghost=self.until)
        netsight.survey(self.table)

    def skeleton_key(self) -> None:
        devices.operate(self.table, self.side, self.target, self.order.on)

    def lockdown(self) -> None:
        self.table.amend(self.target, self.scene.device, lockdown=self.tier)

    def purge(self) -> None:
        self.table.amend(self.mind, self.scene.avatar, infection=max(0, self.avatar.infection - self.tier - 1))

    def trace(self) -> None:
        scene, view = self.scene, self.table.world.views[self.side]
        for enemy in scene.enemies(self.side):
            if not view.perceives(enemy) and within(
                scene.at(self.who), scene.at(enemy), decks.METRES_PER_TIER * self.tier
            ):
                self.table.emit(Heard(self.side, enemy, scene.at(enemy)))

    def glitch(self) -> None:
        if weapon := self.scene.weapon(self.target):
            self.table.set_load(*self.scene.armament(self.target), replace(self.scene.load(self.target), jammed=True))
            self.table.tell(self.target, "jams", detail=weapon.name)

    def static(self) -> None:
        self.table.amend(self.target, self.scene.nerves, dazed=max(self.until, self.scene.nerves[self.target].dazed))
        self.table.tell(self.target, "is dazed")

    def back_door(self) -> None:
        hop(self.table, self.who, o.Hop(self.target))

    def firewall_bomb(self) -> None:
        for other in decking.hostiles(self.scene, self.node, self.side):
            ice.zap(self.table, self.mind, other, decks.BOMB, {})

    def panic_button(self) -> None:
        self.table.amend(self.mind, self.scene.avatar, infection=0)
        links.come_back(self.table, self.who)


def run(table: Table, who: int, order: o.Run) -> None:
    scene, running = table.scene, Running(table, who, order)
    table.tell(
        running.mind,
        "improvises" if order.improvise else "runs",
        detail=f"{order.program.title()} {running.tier or ''}".strip(),
    )
    if order.program in decks.ONE_SHOTS:
        left = list(scene.deck[who].one_shots)
        left.remove(order.program)
        table.amend(who, scene.deck, one_shots=tuple(left))
    if _attempt(table, who, order, order.target if decking.purpose(order).aimed != "self" else None):
        effect: Callable[[], None] = getattr(running, order.program.replace(" ", "_"))
        effect()


def rig(table: Table, who: int, order: o.Rig | o.Hijack) -> None:
    scene, vehicle = table.scene, order.vehicle
    table.amend(vehicle, scene.identity, side=scene.side_of(who))
    table.amend(vehicle, scene.motion, keys=scene.side_of(who))
    links.drop_dead_links(table)
    table.remove(who, "link")
    table.set(who, Link(vehicle, next(iter(riding.free_guns(scene, vehicle)), None)))
    table.tell(who, "rigs", vehicle)
    links.depart(table, who)


def hijack(table: Table, who: int, order: o.Hijack) -> None:
    scene, vehicle = table.scene, order.vehicle
    if not table.test(who, "hack", rigging.hijack_chance(scene, who, vehicle), vehicle).success:
        return
    rigger = driving.driver_of(scene, vehicle)
    if rigger is not None and table.test(rigger, "resist", rigging.hold_chance(scene, rigger), who).success:
        table.tell(vehicle, "is held")
        return
    table.tell(vehicle, "is taken", detail=scene.side_of(who))
    rig(table, who, order)
