"""What a fighter may do unasked in one turn: carry on with what it was last told, or look after itself.

It never throws anything, never picks a place to fight from, and never gives up an aim.
"""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from game.analysis import attacks, held_aims, onward
from game.analysis.alternatives import Alternative, Alternatives, Kind
from game.analysis.default_action import Choices
from game.analysis.remembered import is_as_last_seen
from game.analysis.suggestion import holds_ground, runs_low
from game.analysis.threat import Exposure, known_enemies
from game.model import orders as o
from game.model.base import replace
from game.model.geometry import Area, Cell
from game.model.scene import View
from game.rules.melee import striking
from game.rules.space import movement, paths
from game.rules.space.cover import cover_from
from game.session.plans import audience, conduct, engaging, errands, quick, safety
from game.session.plans.foregone import foregone, gain
from game.session.plans.safety import NO_RISK, SERIOUS
from game.session.plans.steps import KeepWatch, Steps

MOST_RISKED = 0.3
"""No one attacks or gets up unasked at a greater risk than this, whatever the player has accepted."""
SAME_RISK = 0.1
LONGEST_LOW = 1
"""The seconds after its last order for which a fighter stays down unasked."""
SENT = o.Go(())
"""What `Told` holds as the order of one who was sent to the objective with the rest."""
_SHELTERS: tuple[Kind, ...] = ("duck", "stay down", "smoke", "cover", "leave", "rise")


class Told(NamedTuple):
    """A fighter's last order by hand, and how things stood once it was given."""

    second: int
    order: o.AnyOrder
    risk: float = 0.0
    crowd: int = 0
    """The most enemies that a throw would have caught."""
    down: bool = False
    sent_to: Area | None = None
    """The objective's place, if the fighter is to go on to it."""
    entrusted: bool = False
    """Whether the rest of that turn may go unasked, if it holds no choice."""
    turned_aside: bool = False
    """Whether the order broke into its run to the objective."""
    watch: KeepWatch | None = None
    """The watch that the order set, if it set one."""
    harm: int = 0
    ducked: bool = False
    """Whether the fighter got down just before the order, in the same turn."""

    def is_sent(self, view: View) -> bool:
        """Whether the fighter is still to go to the objective. That lapses when the objective changes."""
        return self.sent_to is not None and self.sent_to == view.destination(view.side)


class Deed(NamedTuple):
    order: o.AnyOrder
    words: str
    """What the player is told of it. These words follow the fighter's name."""
    steps: Steps = ()


class Courses:
    def __init__(
        self, view: View, who: int, told: Told, steadfast: Collection[str] = (), *, others_asked: bool = False
    ) -> None:
        """`others_asked` is whether the player has since, and lately, given an order to another of the crew."""
        self.view, self.who, self.told, self._steadfast = view, who, told, steadfast
        self._others_asked = others_asked
        self.choices, self.exposure = Choices(view, who), Exposure(view, who)
        self.risk = self.exposure.hurt(self.exposure.staying)
        self.age = view.clock.second - told.second
        self.hitch = ""
        """Why `plain` did not take one who was sent any further."""

    @cached_property
    def panel(self) -> Alternatives:
        """The turn's alternatives. They are slow to work out, so each course first makes its own quick checks."""
        return Alternatives(self.choices, self.exposure, safety.known_tells(self.view), self._steadfast)

    def plain(self) -> Deed | None:
        """The one sensible thing to do, if there is only one."""
        deed, aimed = self._course(), self.view.trigger[self.who].aim_at
        if deed is None or aimed is None or aimed in self.view.out or self.told.order == SENT:
            return deed
        self.hitch = "running on would lose its aim"
        return deed if isinstance(deed.order, o.Fire | o.Aim) and deed.order.target == aimed else None

    def _course(self) -> Deed | None:
        view, who = self.view, self.who
        if safety.in_blast(view, who):
            return self._clear_out()
        sent = self.told.is_sent(view) and who in errands.free_to_go(view)
        if audience.can_save(view, who) and (not sent or self.panel.first("aid", "reach")):
            self.hitch = "a friend lies bleeding"
            return None
        smoked = not self.age and isinstance(self.told.order, o.Lob)
        if movement.has_run(view, who):
            order = None if smoked and not self._offers_only("duck") else conduct.after_running(view, who)
            return Deed(order, "") if order else None
        if smoked:
            return self._get_up()
        if sent:
            return self._go_on()
        if conduct.is_needed_for_the_job(view, who):
            return None
        deed = self._hold() or self._see_to_gun() or self._watch_on()
        return deed or self._attack() or (self._get_up() if self.age else None) or self._bide()

    def _declined(self, one: Alternative, rival: Alternative) -> bool:
        """Whether the player, in giving the last order, turned down much the same rival for much the same course."""
        if rival.kind == "grenade":
            return self.age > 0 and 2 * len(rival.others) <= 3 * self.told.crowd
        if rival.kind in ("duck", "cover"):
            return one.attack is not None and one.risk.hurt <= self.told.risk + SAME_RISK
        if {one.kind, rival.kind} == {"fire", "aim"}:
            return isinstance(self.told.order, o.Aim) == (one.kind == "aim") and gain(one) >= gain(rival)
        if rival.kind == "shift" and one.kind == "watch":
            return self._has_cover(self.view.at(self.who))  # In the open, a move is still a choice.
        return False

    def _has_cover(self, cell: Cell) -> bool:
        return any(cover_from(self.view, cell, at) for at in known_enemies(self.view).values())

    def _enter_finds_cover(self) -> bool:
        """Whether Enter would take a fighter in the open to cover. The panel omits that move, but it is a rival."""
        enter = None if self._has_cover(self.view.at(self.who)) else self.choices.default
        return bool(enter and enter.path and self._has_cover(enter.path[-1]))

    def _offers_only(self, *kinds: Kind) -> bool:
        return all(one.kind in kinds for one in self.panel.offered)

    def _foregone(self, *courses: Alternative | None) -> Alternative | None:
        return foregone(filter(None, courses), self.panel.offered, self._declined)

    def _clear_out(self) -> Deed | None:
        """A run out of a blast, if that takes the whole turn. A walk leaves an action, so it is the player's choice."""
        view, who, way = self.view, self.who, self.panel.first("leave", "rise")
        if not (way and way.at) or way.walks or way.risk.hurt >= SERIOUS or not self._foregone(way):
            return None
        order = conduct.possible(
            view, who, o.Rise() if way.kind == "rise" else o.Go(paths.route(view, who, way.at) or ())
        )
        return Deed(order, f"ran clear of {safety.blast_words(self.view, self.who)}") if order else None

    def _go_on(self) -> Deed | None:
        """The next run to the objective, if it is safe, or if staying is no safer and gives no shot.

        One whom the player turned aside goes on only in a later turn, and only if the whole way is safe. It does not
        leave a shot that the player has moved it to.
        """
        view, who, moved = self.view, self.who, self.choices.moved
        if self.told.turned_aside and not self.age:
            return None
        if self.told.turned_aside and moved and moved.goal == view.at(who) and self.choices.best:
            self.hitch = "it has a shot from here"
            return None
        if beside := striking.neighbours_of(view, who):
            self.hitch = f"{view.identity[beside[0]].name} is beside it"
            return None
        step = onward.next_step(view, who)
        if step is None or not isinstance(order := step.order, o.Go | o.Rise):
            self.hitch = "it can get no nearer"
            return None
        if isinstance(order, o.Rise) and safety.is_watched(view, who):
            self.hitch = "getting up would draw a watcher's fire"
            return None
        if self.told.turned_aside and step.path:
            whole = safety.risk_of_the_way(self.exposure, step.path)
            if whole >= SERIOUS:
                self.hitch = f"the rest of the way would risk {whole:.0%}"
                return None
        risk = safety.risk(view, who, order)
        if risk >= SERIOUS and (risk > self.risk or self.choices.best or self.panel.first(*_SHELTERS)):
            self.hitch = safety.risk_words(view, who, order)
            return None
        if not self.told.turned_aside:  # The run is the player's own order.
            return Deed(order, "")
        return Deed(order, "made for the way out" if onward.exit_of(view) else "made for the job")

    def _hold(self) -> Deed | None:
        view, who, way_out = self.view, self.who, onward.exit_of(self.view)
        home = way_out is not None and view.at(who) in way_out
        if self.risk >= SERIOUS or not (home or (isinstance(self.told.order, o.Go) and holds_ground(view, who))):
            return None
        order = conduct.unplanned(view, who, self.choices)
        if conduct.spends_its_last(view, who, order):
            return Deed(o.Wait(), "held the way out") if home else None
        safe = safety.risk(view, who, order) < SERIOUS
        return Deed(order, "held the way out" if home else "held the place") if safe else None

    def _see_to_gun(self) -> Deed | None:
        """Seeing to a gun that is jammed or empty, or to one that runs low while its fighter lies hidden."""
        view, who = self.view, self.who
        if self.risk >= NO_RISK:
            return None
        hidden = view.stance[who].down and not (self.choices.enemies or view.trigger[who].aim)
        chore = conduct.only_way_to_fire(view, who) or (o.Reload() if hidden and runs_low(view, who) else None)
        if chore is None or (hidden and self.panel.threats):
            return None
        return Deed(chore, "cleared a jam" if isinstance(chore, o.Unjam) else "began to reload")

    def _watch_on(self) -> Deed | None:
        """A watch that the player set, while nothing new bears on the fighter and the clock cannot run away."""
        view, who, told = self.view, self.who, self.told
        if not (told.watch and self._others_asked and self.risk < SERIOUS and known_enemies(view)):
            return None
        touched = view.body[who].total.marked > told.harm or view.trigger[who].recoil or view.stance[who].down
        if touched or not self._has_only_a_gun() or set(conduct.openings(view, who)) - set(told.watch.passed_over):
            return None
        if conduct.faces_the_pinned(view, who) or self.panel.threats or self.exposure.flanker(self.exposure.staying):
            return None
        watch = conduct.watch(view, who)
        order = conduct.possible(view, who, replace(watch, toward=told.watch.toward or watch.toward))
        return Deed(order, "kept watching") if order else None

    def _attacks(self) -> Iterator[Alternative]:
        """The attacks that may follow the last order unasked.

        A thrifty shot may follow a shot or an aim. An aim may follow an aim, or a shot at one who then hid.
        """
        view, who, given = self.view, self.who, self.told.order
        for one in self.panel.offered:
            if one.attack is None or not one.attack.rounds:
                continue
            hid = one.kind == "hold aim" and isinstance(given, o.Fire) and given.target == one.attack.target
            aims = one.kind in ("aim", "hold aim") and (hid or isinstance(given, o.Aim))
            if aims and not attacks.needs_thought(view, one.attack):
                yield one
            elif one.kind in ("fire", "spoil") and (shot := engaging.thrifty_shot(view, who, one.attack.target, given)):
                yield self.panel.instead(one, shot)

    def _attack(self) -> Deed | None:
        view, who = self.view, self.who
        if not (
            isinstance(self.told.order, o.Fire | o.Spray | o.Aim) and (self.choices.enemies or self.choices.lurker)
        ):
            return None
        if not engaging.can_fire_freely(view, who) or (self.risk >= NO_RISK and self.age > quick.LONGEST_UNASKED):
            return None
        most = min(MOST_RISKED, max(SERIOUS, self.told.risk + SAME_RISK))
        worth = (one for one in self._attacks() if one.risk.hurt < min(most, one.chance / 2))
        one = self._foregone(*worth)
        if one is None or one.attack is None:
            return None
        target = one.attack.target
        if one.kind in ("fire", "spoil"):
            verb = "sprayed" if isinstance(one.attack.order, o.Spray) else "fired at"
            return Deed(one.attack.order, f"{verb} {view.identity[target].name}")
        if self.age > quick.LONGEST_UNASKED and one.kind == "hold aim":
            return None
        held = quick.holding_aim(view, who, target) if one.kind == "hold aim" else ()
        steps = quick.seeing_through(view, who, o.Aim(target), held)
        return Deed(o.Aim(target), f"aimed at {view.identity[target].name}", steps)

    def _has_only_a_gun(self) -> bool:
        """Whether the fighter has no target, and no spells or deck to use instead."""
        return not (self.choices.enemies or self.view.sheet[self.who].spells or self.who in self.view.deck)

    def _get_up(self) -> Deed | None:
        """Getting up, which leaves the turn open. One whom the player left lying gets up only into no risk at all.

        It stays down if an enemy with a line has had a turn out of sight, since that one may well be on watch.
        """
        view, who = self.view, self.who
        if not (self._has_only_a_gun() and held_aims.is_free_to_rise(view, who)):
            return None
        up = self.panel.first("look up")
        if up is None or up.risk.hurt >= (NO_RISK if self.told.down else MOST_RISKED) or self.panel.threats:
            return None
        guns = (
            each.who for each in self.exposure.at(self.exposure.staying._replace(down=False)) if each.kind == "shot"
        )
        if safety.is_watched(view, who) or not all(is_as_last_seen(view, enemy) for enemy in guns):
            return None
        ends_a_throw = self.told.ducked and not self.age  # Getting up is then part of the order, and is no news.
        return Deed(o.Rise(), "" if ends_a_throw else "got up")

    def _bide(self) -> Deed | None:
        """For one with no shot: stay down, or watch. In a turn that was begun by hand, any attack is still a choice."""
        view, who = self.view, self.who
        if self.risk >= SERIOUS or self.age > quick.LONGEST_UNASKED or not self._has_only_a_gun():
            return None
        if view.stance[who].down:
            low = self.told.down and self.age <= LONGEST_LOW and self.panel.first("stay down")
            plain = low and self._offers_only("stay down", "look up") and (not self.age or self._foregone(low))
            return Deed(o.Wait(), "stayed down") if plain else None
        blind = conduct.smoke_left(view, who) if self.age else not self.told.down
        if not blind or (self._enter_finds_cover() if self.age else not self._offers_only("watch", "shift")):
            return None
        watch = self._foregone(self.panel.first("watch")) and conduct.possible(view, who, conduct.watch(view, who))
        return Deed(watch, "watched") if watch else None
