"""A decker in the net: when to leave, what to fight, what to take, and where to go next.

The plan's `step` has a bit for each node that it has looked into since it jacked in.
"""

from collections.abc import Iterator

from game.ai.net import device_worth, routes
from game.ai.net.routes import CERTAIN, SECOND
from game.ai.situation import Situation
from game.model.geometry import METRE
from game.model.orders import Decision, Hack, Hop, JackOut, Run, Use, Wait
from game.rules.core import rolls
from game.rules.net import decking, tracing
from game.rules.net.decking import NetOrder
from game.rules.net.decks import PANIC
from game.rules.space import sight

THRIFT = 240
"""What all of a decker's Intellect is worth, in hundredths of a second saved."""
LOW = 4
"""Intellect that is not spent on programs, and at which a decker who can still rest does so."""
UNKNOWN = 35
"""What a node that no one has looked into is taken to be worth."""
INTRUDER = 60
BOMB_WORTHY = 8
"""The health of lone ICE that is worth a one-shot."""
FAR = 3 * SECOND
"""The cost of a way that is worth a back door."""
GUARDED = 4
"""The level from which a node that no one has looked into is expected to hold ICE."""
VIGIL = 8
"""The seconds for which a decker stays in its own net with nothing to do."""
MEDDLING = ("glitch", "static")
LULL = 3
"""The seconds for which a decker who can meddle in a gunfight waits for the next chance."""
OVERRUN = 9 * METRE
BITS = 40
"""Nodes have consecutive ids, and a net has no more than this."""
TRACED = 1 << BITS
"""Beside the nodes looked into, a plan notes that this dive has had its trace."""


def overrun(s: Situation) -> bool:
    """Whether an enemy is close, and could shoot the body even as it lies."""
    near = (foe for foe in s.known if foe.seen and foe.away <= OVERRUN)
    return any(sight.exposed(s.view, foe.at, s.here, b_down=True) for foe in near)


def intruders(s: Situation) -> list[int]:
    """The nodes of the side's own net in which it sees another's decker."""
    view = s.view
    seen = (avatar.node for who, avatar in sorted(view.avatar.items()) if who in view.sighted)
    return [node for node in seen if node in view.node and node is not None and view.side_of(node) == view.side]


class Dive:
    """One decision of a decker who is jacked in."""

    def __init__(self, s: Situation, node: int) -> None:
        self.s, self.view, self.node = s, s.view, node
        self.mind = decking.avatar_of(s.view, s.who)
        self.looked = s.plan.step | 1 << node % BITS
        self.prizes = device_worth.prizes(s)
        self.here = [who for who in self.prizes if s.view.device[who].node == node]
        self.hostiles = decking.hostiles(s.view, node, s.view.side)
        self.attackers = [who for who in self.hostiles if self._blow(who)]
        self.ways = routes.ways(s.view, s.who, node)
        self.quiet = routes.is_quiet(s.view) and tracing.counts(s.view, s.who, node)

    def choose(self) -> Decision | None:
        steps = (
            self._survive,
            self._seize,
            self._fight,
            self._breach,
            self._secure,
            self._cover_tracks,
            self._take,
            self._travel,
        )
        return next((decision for step in steps if (decision := step())), None) or self._linger()

    def _decide(self, order: NetOrder | Hop, why: str) -> Decision | None:
        return self.s.decide(order, why, aim="deck", step=self.looked, since=self.s.second)

    def _leave(self, why: str) -> Decision | None:
        return self.s.decide(JackOut(), why, aim="", step=0, since=self.s.second)

    def _run(self, program: str, why: str, target: int | None = None) -> Decision | None:
        """Run a program from a slot, if that leaves enough Intellect."""
        order = Run(program, target)
        return self._decide(order, why) if self._affordable(order) else None

    def _can_run(self, program: str) -> bool:
        return decking.tier_of(self.view, self.s.who, Run(program)) > 0 and self._affordable(Run(program))

    def _affordable(self, order: NetOrder) -> bool:
        cost = decking.cost(self.view, self.s.who, order)
        return not cost or self.mind.intellect - cost > LOW

    def _blow(self, who: int) -> int:
        """What a hit from ICE or a decker would do; 0 if it is not about to try."""
        ice, second = self.view.ice.get(who), self.s.second
        if ice is None:
            return self.view.rules.net.attack.highest * 2 // 3
        return (
            0
            if ice.kind == "barrier" or max(ice.frozen, self.mind.ghost) > second
            else max(1, ice.level - self.mind.ward)
        )

    def _health(self, who: int) -> int:
        return self.view.ice[who].health if who in self.view.ice else max(1, self.view.avatar[who].intellect)

    def _progress(self, order: NetOrder) -> int:
        """How much of the job an order can be expected to do, out of CERTAIN. It is never 0, as others divide by it."""
        chance = decking.hack_chance(self.view, self.s.who, order)
        odds = CERTAIN if chance is None else max(1, rolls.likelihood(self.view.rules, chance))
        if isinstance(order, Use) or order.target is None or order.target in self.view.device:
            return odds
        health, bonus = self._health(order.target), sum(decking.attack_bonus(self.view, self.s.who, order).values())
        faces = range(1, self.view.rules.net.attack.sides + 1)
        return max(1, odds * sum(min(health, face + bonus) for face in faces) // (health * len(faces)))

    def _ways(self, program: str, target: int, *, on: bool = False) -> Iterator[Run]:
        for tier in range(decking.best_improvised(self.view, self.s.who) + 1):
            yield from (Run(program, target, tier, on, push) for push in (False, True))

    def _best(self, orders: list[NetOrder], why: str) -> Decision | None:
        """Choose the order that saves the most time for its Intellect, measured against the first in the list.

        Time counts for more while the decker is under attack, and when each try adds to the trace.
        """
        dear = 1 + bool(self.attackers) + min(2, tracing.price(self.view, self.s.who, orders[0]) // 2)
        plain, price = self._progress(orders[0]), THRIFT // self.mind.intellect // dear

        def score(order: NetOrder) -> int:
            return 100 * self._progress(order) // plain - price * decking.cost(self.view, self.s.who, order)

        ranked = sorted(filter(self._affordable, orders), key=score, reverse=True)
        return next((decision for order in ranked if (decision := self._decide(order, why))), None)

    def _attack(self, target: int, why: str) -> Decision | None:
        return self._best([Hack(target), Hack(target, push=True), *self._ways("spike", target)], why)

    def _use(self, device: int) -> Decision | None:
        _, why, on, _ = self.prizes[device]
        return self._best(
            [Use(device, on), Use(device, on, push=True), *self._ways("skeleton key", device, on=on)], why
        )

    def _work_here(self) -> int:
        """The seconds that the node's prizes should take."""
        left = ((who, self.view.device[who].work - self.view.device[who].done) for who in self.here)
        return sum(tests * CERTAIN // self._progress(Use(who)) for who, tests in left)

    def _survive(self) -> Decision | None:
        """Jacking out sheds an infection only with more than 1 Intellect, so it must come before the blow."""
        mind = self.mind
        worst = max(map(self._blow, self.attackers), default=0)
        insured = bool(self.here) and PANIC in self.view.deck[self.s.who].one_shots
        if mind.infection:
            if decking.cost(self.view, self.s.who, Run("purge")) < mind.infection and (
                purged := self._run("purge", "burning the infection out")
            ):
                return purged
            if mind.intellect <= 1 and not self.here and (panic := self._run(PANIC, "too weak to shed the infection")):
                return panic
            if mind.intellect - mind.infection - worst <= 1 and not insured:
                return self._leave("out while that still ends the infection")
        if overrun(self.s):
            return self._leave("they have found the body")
        if not (mind.rested or insured) and mind.intellect < mind.most and mind.intellect <= max(LOW, worst + 1):
            return self._leave("out to rest before being dumped")
        return None

    def _seize(self) -> Decision | None:
        """Take an urgent prize that one test can win, before any fight. While all is quiet, the alarm comes first."""
        device = self.view.device
        quick = [
            who
            for who in self.here
            if self.prizes[who].worth >= device_worth.URGENT and device[who].work - device[who].done == 1
        ]
        first = [who for who in quick if device[who].kind == "alarm"] if self.quiet else []
        return self._use(max(first or quick, key=lambda who: self.prizes[who].worth)) if quick else None

    def _fight(self) -> Decision | None:
        """Deckers and watchdogs follow, so they are fought. Black ICE is fought only for a long stay."""
        view, stay = self.view, self._work_here() + 2 * decking.barred(self.view, self.node, self.view.side)
        foes = [
            who
            for who in self.attackers
            if who not in view.ice or view.ice[who].kind == "watchdog" or stay * self._progress(Hack(who)) >= CERTAIN
        ]
        if not foes:
            return None
        target = max(foes, key=lambda who: 100 * self._blow(who) // self._health(who))
        if (
            target in view.ice
            and not decking.barred(view, self.node, view.side)
            and (trick := self._evade(target, stay))
        ):
            return trick
        crowded = len(self.hostiles) > 1 or (target in view.ice and self._health(target) >= BOMB_WORTHY)
        if crowded and (bomb := self._run("firewall bomb", "clearing the node")):
            return bomb
        return self._attack(target, "cutting down the ICE" if target in view.ice else "fighting their decker")

    def _evade(self, ice: int, stay: int) -> Decision | None:
        """Put ICE off for long enough to work here, which leaves no trace."""
        for program, at in (("ghost", None), ("freeze", ice)) if self.here else ():
            lasts = decking.tier_of(self.view, self.s.who, Run(program)) + 1
            if stay <= lasts and (trick := self._run(program, "buying time to work", at)):
                return trick
        return None

    def _breach(self) -> Decision | None:
        view = self.view
        if not decking.barred(view, self.node, view.side):
            return None
        if not self.here:
            goal = self._goal()
            if goal is None or self._decide(Hop(self.ways[goal].first), ""):
                return None
            if ghost := self._run("ghost", "slipping past the barrier"):
                return ghost
        barriers = (who for who in self.hostiles if who in view.ice and view.ice[who].kind == "barrier")
        barrier = min((who for who in barriers if view.ice[who].frozen < self.s.second), key=self._health)
        brief = self._work_here() <= decking.tier_of(view, self.s.who, Run("freeze"))
        if brief and (frozen := self._run("freeze", "quieter than breaking it", barrier)):
            return frozen
        stout = not self.quiet and self._health(barrier) >= BOMB_WORTHY
        return (stout and self._run("firewall bomb", "no time to chip at it")) or self._attack(
            barrier, "breaking the barrier"
        )

    def _take(self) -> Decision | None:
        return self._use(max(self.here, key=lambda who: self.prizes[who].worth)) if self.here else None

    def _secure(self) -> Decision | None:
        """Make a turret or an alarm hard to take, if there is another decker or the job will fill the trace."""
        view = self.view
        doomed = tracing.counts(view, self.s.who, self.node) and device_worth.spare_trace(self.s, self.prizes) < 0
        if not doomed and all(view.side_of(who) == view.side for who in view.avatar):
            return None
        for who, device in sorted(view.device.items()):
            exposed = device.kind in device_worth.LOCKED_DOWN and not device.lockdown
            if exposed and (locked := self._run("lockdown", "so that they cannot have it back", who)):
                return locked
        return None

    def _cover_tracks(self) -> Decision | None:
        """Run Trace when none of its rebate would be wasted, and there is too little trace left for every prize."""
        view, who = self.view, self.s.who
        tier = decking.tier_of(view, who, Run("trace"))
        if not tier or tracing.rebate(view, who, tier) <= tier:
            return None
        wished = device_worth.wishes(self.s)
        short = len(wished) > len(self.prizes) or (wished and device_worth.spare_trace(self.s, wished) < 0)
        return self._run("trace", "winning back some trace") if short else None

    def _unknown(self) -> list[int]:
        view = self.view
        if view.rules.net.directory:
            return []
        stocked = {device.node for device in view.device.values()}
        strange = (node for node in self.ways if node not in stocked and view.side_of(node) != view.side)
        return (
            [] if device_worth.on_the_move(view) else [node for node in strange if not self.looked >> node % BITS & 1]
        )

    def _goal(self) -> int | None:
        """The node with most to gain for the way there. While all is quiet, what the side came for is left to last."""
        worth = dict.fromkeys(self._unknown(), UNKNOWN) | dict.fromkeys(intruders(self.s), INTRUDER)
        for who, prize in self.prizes.items():
            node = self.view.device[who].node
            worth[node] = worth.get(node, 0) + prize.worth
        others = [node for node in sorted(worth) if node in self.ways and node != self.node]
        last = {self.view.device[who].node for who in device_worth.to_steal(self.view) if who in self.prizes}
        sooner = [node for node in others if node not in last] if self.quiet else []
        return max(
            sooner or others, key=lambda node: 10_000 * worth[node] // (self.ways[node].cost + 2 * SECOND), default=None
        )

    def _scan(self, goal: int) -> Decision | None:
        """Look ahead when there is more than one place to explore, or more than one way that ICE might guard."""
        view = self.view
        reach = decking.tier_of(view, self.s.who, Run("scan")) + 1
        near = [node for node, hops in decking.hops_from(view, self.node).items() if hops <= reach]
        fresh = [node for node in near if not self.looked >> node % BITS & 1 and view.side_of(node) != view.side]
        fork = sum(node in fresh for node in decking.links(view, self.node)) > 1 and self.ways[goal].hops > 1
        if self.attackers or not (fork or len(self._unknown()) > 1) or not self._run("scan", ""):
            return None
        for node in near:
            self.looked |= 1 << node % BITS
        return self._run("scan", "to see which way is worth going")

    def _prepare(self, onward: int) -> Decision | None:
        """Before a hop: Ghost for a watched node or a watchdog, and Ward and Purge for ICE that is known or likely."""
        view = self.view
        if self.attackers or view.side_of(onward) == view.side:
            return None
        waiting = [ice.kind for ice in routes.known_ice(view, onward)]
        watched = tracing.price(view, self.s.who, Hop(onward)) > 1 or (
            "watchdog" in waiting and self.mind.ghost < self.s.second
        )
        if self.quiet and watched and (ghost := self._run("ghost", "to pass without a trace")):
            return ghost
        likely = not self.looked >> onward % BITS & 1 and view.node[onward].level >= GUARDED
        if self.mind.ghost > self.s.second or not (likely or {*waiting} - {"barrier"}):
            return None
        ward = None if self.mind.ward else self._run("ward", "there may be ICE ahead")
        infectious = (likely or "black" in waiting) and not self.mind.purge
        return ward or (self._run("purge", "there may be black ICE ahead") if infectious else None)

    def _travel(self) -> Decision | None:
        view, goal = self.view, self._goal()
        if goal is None:
            return None
        way = self.ways[goal]
        if way.hops > 1 and way.cost >= FAR and (jump := self._run("back door", "a short cut", goal)):
            return jump
        manner = " the quiet way" * (way.hops > decking.hops_from(view, self.node)[goal])
        why = "exploring" if goal in self._unknown() else f"making for {view.identity[goal].name}{manner}"
        return self._scan(goal) or self._prepare(way.first) or self._decide(Hop(way.first), why)

    def _linger(self) -> Decision | None:
        """With nothing left to take, spend spare Intellect on the gunfight, and then go and join it."""
        s, view = self.s, self.view
        if not device_worth.on_the_move(view):
            if not s.foes and not self.looked & TRACED and self._run("trace", ""):
                self.looked |= TRACED
                return self._run("trace", "to place an enemy whom no one has found")
            for foe in (foe for foe in s.foes if foe.seen and not view.nerves[foe.who].unaware):
                jam = not (view.weapon(foe.who) and view.load(foe.who).jammed) and self._run(
                    "glitch", "jamming a gun", foe.who
                )
                set_up = view.trigger[foe.who].aim or view.trigger[foe.who].watch
                daze = (set_up or view.nerves[foe.who].dazed < s.second) and self._run(
                    "static", "spoiling their aim", foe.who
                )
                if meddling := jam or daze:
                    return meddling
            if s.foes and len(view.squads[view.side]) > 1 and s.idle < LULL and any(map(self._can_run, MEDDLING)):
                return s.decide(Wait(), "ready to spoil their shooting again")
        if device_worth.breakers(view) and not self.attackers:
            return s.decide(Wait(), "waiting for the breaker to be cut")
        if view.side_of(self.node) == view.side and s.idle < VIGIL:
            return s.decide(Wait(), "watching the net")
        return self._leave("nothing left in here, so back to the gun")
