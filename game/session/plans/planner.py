"""The crew's plans and the clock: who acts unasked, and when and why the player is wanted."""

from collections.abc import Collection
from typing import get_args

from game.analysis import held_aims
from game.model import orders as o
from game.model.base import replace
from game.model.scene import View
from game.rules.space import movement
from game.session.plans import audience, conduct, engaging, errands, go_codes, quick, runner, safety, saving
from game.session.plans import steps as s
from game.session.plans.answering import Answering
from game.session.plans.cautions import Cautions
from game.session.plans.courses import Deed
from game.session.plans.discretion import Discretion
from game.session.plans.lookout import Cause, Lookout, News, Standstill, grouped
from game.session.plans.renumbering import Renumbering
from game.session.plans.steps import ENDING, Plan, Steps

CAUSES: tuple[Cause, ...] = get_args(Cause)
LULL = 10
"""The seconds with no headway after which the player is asked, whatever the plans."""


class Planner:
    """Turn by turn, a fighter with no plan is asked for orders. While the clock runs, no one is until news comes."""

    def __init__(self, *, follows: bool = True, spares_prompts: bool = True) -> None:
        self.plans: dict[int, Plan] = {}
        self.delegated: set[int] = set()
        """The fighters that the player has handed to the bot."""
        self.running = False
        self.crew_follows = self.usually_follows = follows
        """Whether those with no plan fall in behind a fighter who is moved by hand, out of contact."""
        self.spares_prompts = spares_prompts
        """Whether the pinned, the reloading, the stranded and those who have run go unasked."""
        self.stops_for: Collection[Cause] = CAUSES
        self.reasons: list[str] = []
        """Why `next` last gave no order, if that was for more than a turn's being due."""
        self.why_asked = ""
        """Why that stop asks this fighter, if its reasons are about others."""
        self.lapsed = ""
        """Why the watch or aim of the fighter who is asked has ended, if it just has."""
        self.felled = self.routed = ""
        """The enemies who were seen to fall, and to break or be gone, since the player was last asked, in words."""
        self.smoke_told = 0
        """The second in which the smoke clears that the player was last told of."""
        self._lookouts: dict[str, Lookout] = {}
        self._pending: dict[str, list[News]] = {}
        self._going: int | None = None
        """The second of the last go-code. Those whom it shows, or wakes, stop no one until that second is over."""
        self._held: dict[str, list[News]] = {}
        self._unweighed: dict[int, list[News]] = {}
        """For each fighter with a plan, the new enemies that will halt it in its turn if they matter to it."""
        self._asking: tuple[int, int] | None = None
        """The fighter and second of a turn that is the player's, however little can be done in it."""
        self._by_hand: tuple[int, int] | None = None
        """The fighter and second of a turn in which the player has overruled a drawn plan."""
        self._fleeing: tuple[int, int] | None = None
        """The fighter and second of a turn in which it is getting itself out of a blast."""
        self._posted: set[int] = set()
        """Those who were last moved by a drawn plan, and not by hand. They follow no one."""
        self._renumbering, self._cautions = Renumbering(), Cautions()
        self._wanted = False
        self._ducked: tuple[int, int] | None = None
        self._announced: set[s.GoCode] = set()
        self._headway, self.discretion, self._answering = Standstill(), Discretion(), Answering()

    # What the player does

    def steps(self, who: int) -> Steps:
        return tuple(step for step in self.plans[who].steps if step != ENDING) if who in self.plans else ()

    def draw(self, who: int, steps: Steps) -> None:
        self.delegated.discard(who)
        self._announced.clear()
        self.discretion.forget(who)
        self._set(who, Plan(steps, drawn=True))
        self._posted = self._posted | {who} if steps else self._posted - {who}

    def _set(self, who: int, plan: Plan) -> None:
        if plan.steps:
            self.plans[who] = plan
        else:
            self.plans.pop(who, None)

    def note(self, view: View, who: int, order: o.AnyOrder, steps: Steps = ()) -> None:
        """The player has given an order by hand, with these steps to see it through. A drawn plan waits meanwhile."""
        plan = self.plans.get(who)
        steps = audience.once_up(view, who, steps) if isinstance(order, o.Rise) else steps
        waits = plan is not None and plan.drawn and bool(self.steps(who))
        if waits or not self.spares_prompts:
            steps = tuple(step for step in steps if not s.is_unbidden(step))
        if plan and waits and not any(map(s.is_more_than_a_chore, steps)):
            self._by_hand = (who, view.clock.second)
            self._set(who, replace(plan, steps=(*steps * (who in view.task), *plan.steps)))
        else:
            self._set(who, Plan(steps))
        self._follow_kits(view)
        self._asking = self._fleeing = None
        if steps == (s.Repeat(order),):
            self._cautions.endangering(view, who, order)  # The player has seen who is in the way.
        if self.spares_prompts:
            self.discretion.note(view, who, order, steps)
        self._ducked = (who, view.clock.second) if isinstance(order, o.Drop) else None
        if isinstance(order, o.Go):
            self._posted.discard(who)
            if lookout := self._lookouts.get(view.side):
                lookout.misses.moved(view, who)
            self.lead(view, who)
        elif isinstance(order, o.Watch | o.Spray | o.JackIn | o.Rig | o.Board | o.Drive):
            self.disband()

    def _follow_kits(self, view: View) -> None:
        for who, plan in self._renumbering.changed(view, self.plans).items():
            self._set(who, plan)

    def lead(self, view: View, leader: int) -> None:
        """Those with no plan fall in behind a fighter, if they should, or wait for it in their parked vehicle."""
        self.disband()
        idle = [who for who in view.squads[view.side] if self.crew_follows and who != leader and who not in self.plans]
        free = errands.followers(view, leader, idle, self._posted)
        self.plans |= {who: Plan((s.Follow(leader, casual=True),)) for who in free}

    def follow(self, who: int, leader: int) -> None:
        """Whoever is followed follows no one, or the crew could go round in a ring."""
        self.disband()
        if any(isinstance(step, s.Follow) for step in self.steps(leader)[:1]):
            del self.plans[leader]
        self.plans[who] = Plan((s.Follow(leader),))
        self.resume(who)

    def send(self, view: View, crew: list[int]) -> None:
        """Send these to the objective. In an open fight they get no plan, as each run is weighed in its turn."""
        self._asking = self._by_hand = None
        for who, steps in errands.steps_for(view, crew).items():
            self.discretion.send(view, who)
            self._set(who, Plan(() if conduct.is_afoot_in_a_fight(view, who) else steps))

    def disband(self) -> None:
        self.plans = {who: plan for who, plan in self.plans.items() if not s.is_casual(plan)}

    def resume(self, who: int) -> None:
        self._asking = self._by_hand = None
        if who in self.plans:
            self.plans[who] = replace(self.plans[who], halted=False)

    def carry_on(self, view: View, who: int) -> None:
        """One who is in a blast gets out of it first, whatever is left of its plan."""
        self.resume(who)
        self._fleeing = (who, view.clock.second) if safety.escape(view, who) else None

    def run(self) -> None:
        """A threat that a fighter has yet to be told of still stops the clock in its turn."""
        self.running, self._asking, self._by_hand = True, None, None
        self._unweighed.clear()
        for who in self.plans:
            self.resume(who)

    def pause(self) -> None:
        """The next turn is the player's."""
        self.running, self._wanted = False, True

    def halt(self) -> None:
        """Take back command. Drawn plans wait, and the rest are dropped."""
        self.running = False
        self.delegated.clear()
        self.discretion.withdraw()
        self.plans = {who: replace(plan, halted=True) for who, plan in self.plans.items() if plan.drawn}

    def clear(self) -> None:
        """Forget all plans and news, for a fight that has been changed under them."""
        self.plans, self._lookouts, self._pending, self._unweighed = {}, {}, {}, {}
        self._asking = self._by_hand = self._fleeing = self._ducked = self._going = None
        self.running, self._headway, self._held, self.smoke_told = False, Standstill(), {}, 0
        self._posted, self.discretion, self._answering = set(), Discretion(), Answering()
        self._renumbering, self._cautions = Renumbering(), Cautions()

    def is_halted(self, who: int) -> bool:
        return bool(self.steps(who)) and self.plans[who].halted

    @property
    def idle(self) -> bool:
        planned = any(not plan.halted for plan in self.plans.values())
        return not (self.running or self.delegated or planned or self.discretion.used)

    # Go-codes

    def awaited(self, view: View) -> dict[s.GoCode, list[int]]:
        return go_codes.awaited(view, self.steps)

    def is_waiting(self, who: int, code: s.GoCode) -> bool:
        return s.current_wait(self.steps(who)) == s.AwaitCode(code)

    def release(self, view: View, code: s.GoCode) -> None:
        fighters = self.awaited(view)[code]
        self._going = start = go_codes.start(view, fighters)
        for who in fighters:
            self.plans[who] = replace(self.plans[who], steps=go_codes.released(self.steps(who), code, start))
        self._announced.discard(code)

    def _readiness(self, view: View, who: int) -> list[News]:
        ready = go_codes.ready(view, who, self.steps)
        fresh = [news for code, news in ready.items() if code not in self._announced]
        self._announced.update(ready)
        return fresh

    # A turn

    def next(self, view: View, who: int) -> o.AnyOrder | None:
        """The order that a fighter carries out unasked. With none, the clock has stopped, and `reasons` says why."""
        turn, self.reasons, self.discretion.weighed = (who, view.clock.second), [], None
        self._gather(view)
        if order := self._running_clear(view, who):
            return order
        if "threat" in self.stops_for:
            self._heed_threats(view, who)
        if not self._plain_aid(view, who) and (news := self._cautions.dying(view, who, self.steps, self.discretion)):
            self._pending[view.side].append(news)
            self._asking = turn
        self._weigh(view, who)
        asked = self._asking == turn or (self._wanted and not conduct.is_passenger(view, who))
        plan = self.plans.get(who)
        free = not (asked or (plan and plan.drawn))
        if free and safety.in_blast(view, who) and (order := self._plain_order(view, who)):
            self._fleeing = turn
            return order
        order = None if asked or self._stop_is_due(view, who, plan) else self._order(view, who)
        if order is None or self._stop_is_due(view, who, plan):
            order = self._plain_order(view, who) if free and not (self.running or safety.in_blast(view, who)) else None
        if order is None:
            self._stop(view, who)
            self.lapsed = runner.why_it_lapsed(view, who, plan.steps[0]) if plan and who not in self.plans else ""
            return None
        if safety.ends_in_blast(view, who, order) and (safer := conduct.out_of_harms_way(view, who, order)):
            self._set(who, plan or Plan(()))
            order, self._fleeing = safer, turn
            if view.nerves[who].pinned and isinstance(order, o.Go):
                self.discretion.record(view, who, Deed(order, f"crawled clear of {safety.blast_words(view, who)}"))
        if isinstance(order, o.Rise) and self._ducked == turn and not safety.in_blast(view, who):
            return o.Wait()
        if news := self._cautions.of_order(view, who, order):
            self._set(who, plan or Plan(()))
            self._report(view, news)
            self._stop(view, who)
            return None
        if isinstance(order, o.Rise) and held_aims.drawn_by(view, who, order):
            self._set(who, replace(plan, halted=False) if plan else Plan(()))
            order = conduct.upkeep(view, who) or o.Wait()
        if isinstance(order, o.Drop):
            self._ducked = turn
        return order

    def _heed_threats(self, view: View, who: int) -> None:
        """Ask the player about a grenade or an aim that needs it. An aim is named only if it breaks into an order."""
        news = self._cautions.trapped(view, who)
        if news and self.spares_prompts and not self.running and safety.can_only_wait(view, who):
            self.discretion.record(view, who, Deed(o.Wait(), f"lay pinned under {safety.blast_words(view, who)}"))
            return
        if news:
            self._pending[view.side].append(news)
        elif self.spares_prompts:
            news = self._answering.due(view, who, self.plans.get(who), self.running)
            if news and (self.running or self.steps(who) or self.discretion.is_sent(view, who)):
                self._report(view, news)
        self._asking = (who, view.clock.second) if news else self._asking

    def _plain_aid(self, view: View, who: int) -> o.AnyOrder | None:
        return saving.plain_aid(view, who, self.discretion) if self.running and not self.steps(who) else None

    def _plain_order(self, view: View, who: int) -> o.AnyOrder | None:
        """The order for a turn with no choice in it. It settles the fighter's own news, unless that is of a wound."""
        pending = self._pending[view.side]
        wounds = (news for news in pending if news.cause == "wound" and self._stops_for(news))
        grave = any(who in audience.concerned(view, news) for news in wounds)
        stalled = self._headway.seconds_without(view, self.steps) > LULL
        if ((grave or stalled) and not safety.in_blast(view, who)) or not (deed := self.discretion.deed(view, who)):
            return None
        self._pending[view.side] = list(filter(None, (audience.without(news, who) for news in pending)))
        self.discretion.record(view, who, deed)
        self._set(who, Plan(deed.steps))
        return deed.order

    def _running_clear(self, view: View, who: int) -> o.AnyOrder | None:
        """No news stops one who has set off out of a blast, until it is out."""
        turn, step = (who, view.clock.second), next(iter(self.steps(who)), None)
        going = isinstance(step, s.GoTo) and view.stance[who].spent and not held_aims.drawn(view, who)
        if self._asking == turn or not ((self._fleeing == turn or going) and safety.in_blast(view, who)):
            return None
        way = runner.way_of(view, who, step) if isinstance(step, s.GoTo) and self._fleeing != turn else None
        order = conduct.possible(view, who, o.Go(way)) if way else None
        if order and not safety.ends_in_blast(view, who, order):
            return order
        return safety.escape(view, who) if way or self._fleeing == turn else None

    def _weigh(self, view: View, who: int) -> None:
        """Halt a plan if a new enemy matters to it. One who has run or is pinned weighs it in its next turn too."""
        if audience.is_helpless(view, who):
            return
        found, steps = self._unweighed.pop(who, []), self.steps(who)
        for news in found if steps else ():
            if not conduct.is_spent(view, who) and audience.matters(view, who, steps, news.strangers):
                self.plans[who] = replace(self.plans[who], halted=True)
                self._pending[view.side].append(news._replace(about=(who,)))
            elif movement.has_run(view, who):
                self._unweighed.setdefault(who, []).append(news)

    def _gather(self, view: View) -> None:
        if view.side not in self._lookouts:
            self._lookouts[view.side], self._pending[view.side] = Lookout(view), []
        self._follow_kits(view)
        own = view.squads[view.side]
        for who in [who for who in self.plans if who in view.body and view.side_of(who) == view.side]:
            plan = self.plans[who]
            seen_through = not (plan.drawn or who in view.task or any(map(s.is_more_than_a_chore, plan.steps)))
            if who not in own or seen_through:
                del self.plans[who]
        lookout, steps = self._lookouts[view.side], {who: self.steps(who) for who in own}
        at_will = [who for who in own if not steps[who] or isinstance(steps[who][0], s.FireAtWill | s.AwaitCode)]
        fresh = lookout.news(view, at_will if self.running else (), self._cautions.foretold(view))
        for news in (*self._held.pop(view.side, ()), *fresh):
            if view.clock.second == self._going and news.cause in ("enemy", "noticed"):
                self._held.setdefault(view.side, []).append(news)
            else:
                self._report(view, news)
        self.plans = {who: plan for who, plan in self.plans.items() if not quick.is_outlived(view, who, plan)}
        self._pending[view.side] = list(filter(None, (lookout.still(view, news) for news in self._pending[view.side])))

    def _report(self, view: View, news: News) -> None:
        """News halts the plans that it concerns. It is told if it breaks into anything, and a fall always is."""
        if not self._stops_for(news):
            self._pending[view.side] += [news] * news.fall
            return
        live = audience.minding(view, news, self.plans, spares_prompts=self.spares_prompts)
        for who in live:
            if self.spares_prompts and audience.can_weigh(view, who, self.plans[who].steps, news):
                self._unweighed.setdefault(who, []).append(news)
            else:
                self.plans[who] = replace(self.plans[who], halted=True)
        halts = any(self.plans[who].halted for who in live)
        sent = news.cause == "wound" and any(self.discretion.is_sent(view, who) for who in news.about)
        if self.running or halts or sent or news.fall or news.is_declared or news.cause in (None, "end"):
            self._pending[view.side].append(news)

    def _stops_for(self, news: News) -> bool:
        return news.cause is None or news.cause in self.stops_for

    def _stop_is_due(self, view: View, who: int, plan: Plan | None) -> bool:
        """News of a fighter is told in its own turn, which comes before any threat falls, or if it is helpless, in
        that of a friend who can help. The rest is told at once, except that a guard who has noticed nothing is no
        reason to ask one who is waiting while others are on the move.
        While the clock is stopped, another's news does not interrupt a plan.
        """
        busy = not self.running and plan is not None and not plan.halted
        going = bool(self.steps(who)) and not self.is_halted(who)
        for news in filter(self._stops_for, self._pending[view.side]):
            if news.cause == "enemy" and self.running and audience.is_bystanding(view, who, self.plans):
                continue
            if busy and audience.is_anothers(view, who, news):
                continue
            if news.met and (movement.has_run(view, who) or not s.is_idle(self.steps(who))):
                continue
            able = audience.able(view, news) or (audience.helpers(view, news) if self.running else [])
            concerns = (who in able or not (able or news.is_declared)) and not conduct.is_passenger(view, who)
            if concerns and not (self.spares_prompts and audience.has_no_say(view, who, news, going)):
                return True
        return False

    def _order(self, view: View, who: int) -> o.AnyOrder | None:
        plan, pending = self.plans.get(who), self._pending[view.side]
        if self._headway.seconds_without(view, self.steps) > LULL and not conduct.is_passenger(view, who):
            pending.append(News(None, f"nothing has come of the last {LULL} seconds", (who,)))
            return None
        if plan and plan.halted and self.running:  # What halted it is over, or is still to be told.
            plan = replace(plan, halted=False)
        plan = None if plan is None or plan.halted or self._by_hand == (who, view.clock.second) else plan
        if plan and (order := self._planned(view, who, plan)):
            return order
        if order := self._plain_aid(view, who) or conduct.idle_gunner(view, who):
            return order
        arrived = (plan is not None or self._fleeing == (who, view.clock.second)) and movement.has_run(view, who)
        if arrived and (self.spares_prompts or not conduct.in_contact(view)):
            return conduct.after_running(view, who)
        if self.spares_prompts and (order := conduct.forced(view, who)):
            return order
        stranded = self.spares_prompts and not self.is_halted(who) and conduct.is_stranded(view, who)
        if (self.running or stranded) and self.discretion.is_sent(view, who) and who in errands.free_to_go(view):
            return self._plain_order(view, who)
        return conduct.unplanned(view, who) if self.running or stranded else None

    def _planned(self, view: View, who: int, plan: Plan) -> o.AnyOrder | None:
        order, steps, trouble = runner.next_order(view, who, plan.steps)
        wary = self.spares_prompts and not plan.drawn and "threat" in self.stops_for
        if wary and order and self.discretion.risk_has_risen(view, who, plan.steps[0], order):
            trouble, steps, order = safety.risk_words(view, who, order), plan.steps, None
        name, last = view.identity[who].name, plan.steps[-1]
        announced = plan.drawn or (self.running and (isinstance(last, s.GoTo | s.DriveTo) or last == ENDING))
        if order is None and announced and not trouble and movement.has_run(view, who):
            order = conduct.after_running(view, who)
        if order and not steps and announced:
            steps = (ENDING,)
        self._set(who, replace(plan, steps=steps if order or trouble else (), halted=bool(trouble)))
        if trouble:
            asks = steps == plan.steps or s.asks_back(plan.steps[0])
            self._report(view, News(None, f"{name} {'asks' if asks else 'cannot go on'}: {trouble}", (who,), asks=asks))
        elif order is None and announced:
            self._report(view, News("end", f"{name}'s plan is done", (who,)))
        elif order and (warnings := self._cautions.of_move(view, who, order, plan, steps)):
            for news in warnings:
                self._report(view, news)
            if who in self.plans and self.plans[who].halted:
                return None
        if order and (ready := self._readiness(view, who)):
            self._pending[view.side] += ready
            self._asking = (who, view.clock.second)
            return None
        return order

    def _stop(self, view: View, who: int) -> None:
        held = (news for news in self._held.pop(view.side, ()) if news.cause in self.stops_for)
        due, told, self._pending[view.side] = [*held, *self._pending[view.side]], list[News](), []
        for news in due:
            later, own = audience.left_for_others(view, news, who), who in audience.concerned(view, news)
            self._pending[view.side] += [later] if later else []
            interrupts = self.running or not news.is_declared or (own and who in self.plans)
            if (own or not later) and interrupts:
                told.append(news)
        self.felled, self.routed = self._lookouts[view.side].felled(view), self._lookouts[view.side].routed(view)
        if runner.is_over(view, who, self.steps(who), halted=self.is_halted(who)):
            self.plans.pop(who, None)
        else:
            self.plans[who] = replace(self.plans[who], steps=engaging.reviewed(view, who, self.plans[who].steps))
            self.discretion.accept_risk(view, who)
        self._unweighed.pop(who, None)
        if (told or self.is_halted(who)) and self._by_hand != (who, view.clock.second):
            told[:0] = filter(self._stops_for, self._cautions.ahead(view, who, self.plans.get(who)))
        current = sorted((news for news in told if not audience.is_overtaken(view, news)), key=audience.rank)
        self.plans |= quick.renewed_watches(view, self.plans)
        self._answering.asked(view, who)
        self.discretion.asked(view)
        hitches = self.discretion.hitches(view, who, current)
        self.reasons = grouped(view, current) + hitches
        self.why_asked = "" if hitches else audience.why_ask(view, told, who)
        if told or self._wanted:
            self._asking = (who, view.clock.second)
        self.running, self._wanted, self._headway = False, False, Standstill()
