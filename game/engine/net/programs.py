"""What each program does, once it has got through."""

from collections.abc import Callable

from game.engine.core.resolver import Resolver
from game.engine.core.upsets import daze, spoil
from game.engine.net import devices, ice, links, netsight
from game.engine.stealth import alarm
from game.model import orders as o
from game.model.base import replace
from game.model.geometry import ceil_div, within
from game.rules.net import decking, tracing


class Running:
    """Each of `decks.PROGRAMS` and `decks.ONE_SHOTS` is the method of its name."""

    def __init__(self, resolver: Resolver, who: int, order: o.Run) -> None:
        self.resolver, self.scene, self.who, self.order = resolver, resolver.scene, who, order
        self.mind, self.avatar = decking.avatar_id(resolver.scene, who), decking.avatar_of(resolver.scene, who)
        self.tier, self.side = decking.tier_of(resolver.scene, who, order), resolver.scene.side_of(who)
        self.target = who if order.target is None else order.target
        self.until = resolver.scene.clock.second + self.tier + 1
        assert self.avatar.node is not None
        self.node = self.avatar.node

    def take_effect(self) -> None:
        effect: Callable[[], None] = getattr(self, self.order.program.replace(" ", "_"))
        effect()

    def scan(self) -> None:
        near = (node for node, hops in decking.hops_from(self.scene, self.node).items() if hops <= self.tier + 1)
        netsight.reveal(self.resolver, self.resolver.world.views[self.side], near)
        netsight.survey(self.resolver)

    def ward(self) -> None:
        self.resolver.amend(
            self.mind,
            replace(
                self.scene.avatar[self.mind],
                ward=max(self.avatar.ward, ceil_div(self.tier, self.scene.rules.net.tiers_per_ward)),
            ),
        )

    def spike(self) -> None:
        bonus = decking.attack_bonus(self.scene, self.who, self.order)
        ice.zap(self.resolver, self.mind, self.target, self.scene.rules.net.attack, bonus)

    def freeze(self) -> None:
        if self.target in self.scene.ice:
            self.resolver.amend(self.target, replace(self.scene.ice[self.target], frozen=self.until))
        else:
            self.resolver.amend(
                self.scene.avatar[self.target].decker,
                replace(self.scene.nerves[self.scene.avatar[self.target].decker], stunned=1),
            )
        self.resolver.tell(self.target, "freezes")

    def ghost(self) -> None:
        self.resolver.amend(self.mind, replace(self.scene.avatar[self.mind], ghost=self.until))
        netsight.survey(self.resolver)

    def skeleton_key(self) -> None:
        devices.operate(self.resolver, self.who, self.target, self.order.on)

    def lockdown(self) -> None:
        self.resolver.amend(self.target, replace(self.scene.device[self.target], lockdown=self.tier))

    def purge(self) -> None:
        purge = max(self.avatar.purge, self.tier)
        if self.avatar.infection:
            self.resolver.tell(self.mind, "recovers")
        self.resolver.amend(self.mind, replace(self.scene.avatar[self.mind], infection=0, purge=purge))

    def trace(self) -> None:
        here, metres = self.scene.at(self.who), self.scene.rules.net.metres_per_tier * self.tier
        near = [enemy for enemy in self.scene.enemies(self.side) if within(here, self.scene.at(enemy), metres)]
        alarm.pinpoint(self.resolver, self.side, near)
        if rebate := tracing.rebate(self.scene, self.who, self.tier):
            left = self.avatar.trace - rebate
            self.resolver.amend(self.mind, replace(self.scene.avatar[self.mind], trace=left, turned=True))
            self.resolver.tell(
                self.mind, "turns the trace", detail=f"-{rebate}, {left} of {tracing.limit(self.scene.rules)}"
            )

    def glitch(self) -> None:
        """A rigger's link is hidden, so it is the gun by its body that jams, and not its vehicle's."""
        scene, target = self.scene, self.target
        owner, index = (target, scene.arms[target].ready) if target in scene.link else scene.armament(target)
        self.resolver.set_load(owner, index, replace(scene.arms[owner].loads[index], jammed=True))
        self.resolver.tell(target, "jams", detail=scene.kit[owner].weapons[index].name)

    def static(self) -> None:
        daze(self.resolver, self.target, self.until)
        self.resolver.tell(self.target, "is dazed")
        spoil(self.resolver, self.target)

    def back_door(self) -> None:
        links.hop(self.resolver, self.mind, self.target)

    def firewall_bomb(self) -> None:
        for other in decking.hostiles(self.scene, self.node, self.side):
            ice.zap(self.resolver, self.mind, other, self.scene.rules.net.bomb, {})

    def panic_button(self) -> None:
        links.bail_out(self.resolver, self.who)
