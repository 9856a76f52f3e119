"""The market: what the sellers have, with its price and the odds of getting it."""

from game.campaign import advice, market, outfit, people, programs, supply, wealth
from game.campaign.lore import Ware
from game.campaign.state import Errand, Member
from game.campaign.wares import LEGAL, bulk, crate_kind, describe, program_of, rotary_class, things, wares
from game.explain.text import Row, Span, row, sentence
from game.model.base import replace
from game.model.gear import Weapon
from game.ui.campaign import parts
from game.ui.campaign.tab import Tab
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action

STASH, WRITE = "Stash", "Write a program"
SHELVES = {
    "Weapons": ("gun", "sidearm", "blade", "grenade", "crate"),
    "Armour and kit": ("armour", "tool", "rig", "gadget"),
    "Tech": ("implant", "deck", "program", "drone", "vehicle"),
    WRITE: (),
    STASH: (),
}
DETAIL_ROWS = 5


class ShopTab(Tab):
    TITLE = "Market"
    shelf = 0
    buyer = 0

    @property
    def member(self) -> Member:
        return self.campaign.crew[self.buyer % len(self.campaign.crew)]

    @property
    def stashed(self) -> bool:
        return list(SHELVES)[self.shelf] == STASH

    @property
    def writes(self) -> bool:
        return list(SHELVES)[self.shelf] == WRITE

    def stock(self) -> list[Ware]:
        if self.stashed:
            return [wares()[name] for name in dict.fromkeys(self.campaign.stash)]
        if self.writes:
            return [ware for ware in wares().values() if ware.slot == "program"]
        slots = list(SHELVES.values())[self.shelf]
        listed = (ware for ware in wares().values() if ware.slot in slots and self._is_shown(ware))
        return sorted(listed, key=lambda ware: slots.index(ware.slot))

    def _is_shown(self, ware: Ware) -> bool:
        """Ammunition is listed once there is a gun for it."""
        campaign = self.campaign
        if ware.slot != "crate":
            return supply.in_stock(campaign, ware)
        about = (*campaign.stock, *campaign.owned)
        return crate_kind(ware.name) in (*campaign.crates, *(rotary_class(wares()[name]) for name in about))

    def length(self) -> int:
        return len(self.stock())

    def _errand(self, ware: Ware) -> Errand:
        if self.stashed:
            return outfit.taking(self.campaign, self.member, ware.name)
        if self.writes:
            return programs.writing(self.campaign, self.member, ware.name)
        return market.buying(self.campaign, self.member, ware)

    def _entry(self, index: int, ware: Ware, width: int) -> Row:
        campaign, member, refused = self.campaign, self.member, self._errand(ware).refusal
        quote, owned = market.quote(campaign, member, ware), ware.name in (*member.gear, campaign.vehicle)
        stocked = campaign.crates.get(crate_kind(ware.name)) if ware.slot == "crate" else None
        owned |= stocked == "full"
        if self.writes:
            odds = Span(self._errand(ware).odds, "dim" if refused else "accent")
        elif owned or self.stashed:
            odds = Span("has it" * owned, "friend")
        elif outfit.overweight(campaign.rules, member, ware):
            odds = Span("too heavy", "dim")
        elif refused and ware.name in campaign.stash:
            odds = Span("in stash", "friend")
        else:
            tried = refused and ware.name in campaign.tried
            odds = Span("tried" if tried else quote.odds, "dim" if refused else parts.odds_tone(quote.likelihood))
        better = (
            not outfit.cannot_take(campaign, member, ware)
            and advice.gain(campaign.rules, member, ware) >= advice.WORTH_HAVING
        )
        figure = f"x {campaign.stash.count(ware.name)}" if self.stashed else wealth.dollars(quote.price)
        figure = f"{programs.WEEK * program_of(ware.name)[1]} days" if self.writes else figure
        line = row(
            Span("▲" if better else " ", "good"),
            Span(layout.fit(ware.name, 24), "dim" if refused else ""),
            Span("!" if ware.law != LEGAL else " ", "foe bold"),
            Span(f"{figure:>11}", "dim"),
            odds._replace(text=f"{odds.text:>10}  "),
            Span("yours lasts one more job", "bad")
            if stocked == "last"
            else Span(describe(campaign.rules, ware), "dim"),
        )
        return layout.choice(line, width, f"row:{index}", chosen=index == self.index)

    def _details(self, ware: Ware, width: int) -> list[Row]:
        campaign, member = self.campaign, self.member
        quote, refusal = market.quote(campaign, member, ware), self._errand(ware).refusal
        supplied = (
            "" if self.stashed or self.writes else "one in stock, " if ware.name in campaign.stock else "always sold, "
        )
        law = row(
            Span(supplied + f"load {bulk(ware)}, " * bool(bulk(ware)), "dim"),
            Span(ware.law, "dim" if ware.law == LEGAL else "foe"),
        )
        old = None if ware.slot in outfit.SHARED or refusal else outfit.displaced(member, ware)
        thing = things().get(ware.name)
        skill = (
            f". {member.name} has {thing.skill} {people.skill(campaign.rules, member, thing.skill)}"
            + parts.quirk_bonus(campaign.rules, member, thing.skill).text
            if isinstance(thing, Weapon)
            else ""
        )
        rows = [
            layout.heading(Span(ware.name, "accent bold"), width, law),
            *layout.prose(describe(campaign.rules, ware) + skill, width),
        ]
        shed = [spare.name for spare in outfit.shed(campaign.rules, member, ware) if not refusal]
        swaps = [f"To make room, stows {' and '.join(shed)}"] * bool(shed)
        swaps += [f"Replaces {old.name}: {describe(campaign.rules, old)}"] if old else []
        rows += [layout.clip(row(Span(". ".join(swaps), "dim")), width)] * bool(swaps)
        if refusal:
            rows.append(row(Span(f"{sentence(refusal)}.", "bad")))
        elif self.writes:
            own = programs.as_run(replace(member, written=[ware.name]), ware.name)
            rows.append(row(f"It is free, takes the place of drill, and runs for its author as {own}."))
        elif not (self.stashed or quote.sure):
            big = Span("; a big purchase" * quote.big, "bad")
            rows += layout.wrap(row(Span(f"{quote.odds} ", "accent bold"), quote.working, big), width)
        return rows

    def rows(self, width: int, height: int) -> list[Row]:
        campaign, stock = self.campaign, self.stock()
        names = parts.pills((member.name for member in campaign.crew), campaign.crew.index(self.member), "buyer")
        rolls = Span(f"{market.CREDIT - campaign.credit_used} rolls left", "accent")
        cash = Span(f"{wealth.dollars(self.member.cash)}  " * people.is_spook(self.member), "good")
        load = Span(f"load {people.load(self.member)} of {people.load_limit(self.member)}  ", "dim")
        legend = row(Span("▲", "good"), Span(" better  ", "dim"), Span("!", "foe bold"), Span(" illegal", "dim"))
        rows = [
            layout.spread(row(Span("For", "dim"), " ", *names), row(cash, load, rolls), width),
            parts.pills(SHELVES, self.shelf, "shelf"),
            layout.heading(
                list(SHELVES)[self.shelf] if self.stashed or self.writes else "In stock until the next job",
                width,
                legend,
            ),
        ]
        if not stock:
            return [*rows, row(Span("Nothing here. Loot, and gear that is put aside, waits in the stash.", "dim"))]
        room = height - len(rows) - DETAIL_ROWS
        listed = self.list.rows(lambda index, width: self._entry(index, stock[index], width), width, room)
        return rows + listed + [[]] * (room - len(listed)) + self._details(stock[self.index], width)

    def actions(self) -> list[Action]:
        campaign, actions = self.campaign, []
        for ware in self.stock()[self.index : self.index + 1]:
            actions.append(
                self.hub.action(
                    "confirm", self._errand(ware), "take" if self.stashed else "write" if self.writes else "buy"
                )
            )
            if ware.slot == "program" and not self.writes:
                actions.append(
                    self.hub.action("write", programs.writing(campaign, self.member, ware.name), "write", "W")
                )
        return [
            *actions,
            Action("shelves", "Next shelf", lambda: self.move(1, 0), None, "shelf", ("right",)),
            Action("for", "Shop for the next member", lambda: self.pick("buyer", self.buyer + 1), None, "for", ("f",)),
        ]

    def suggest(self) -> None:
        """Put the cursor on the best that the member is likely to get."""
        campaign, member = self.campaign, self.member
        hopes = [
            0
            if self._errand(ware).refusal
            else advice.gain(campaign.rules, member, ware)
            * market.quote(campaign, member, ware).likelihood
            * (not self.writes)
            for ware in self.stock()
        ]
        self.select(max(range(len(hopes)), key=hopes.__getitem__, default=0))

    def move(self, across: int, down: int) -> None:
        if across:
            self.pick("shelf", (self.shelf + across) % len(SHELVES))
        super().move(0, down)

    def pick(self, kind: str, number: int) -> None:
        if kind == "shelf":
            self.shelf = number
            self.suggest()
        elif kind == "buyer":
            self.buyer = number
        else:
            super().pick(kind, number)
