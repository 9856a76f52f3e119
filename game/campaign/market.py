"""Prices, and buying by roll."""

from typing import NamedTuple

from game.campaign import city, outfit, people, supply, wealth
from game.campaign.dice import CampaignDice
from game.campaign.lore import Ware
from game.campaign.state import Campaign, Errand, Member
from game.campaign.wares import ILLEGAL, LEGAL, STOLEN, price_at
from game.model.chance import Terms

CREDIT = 4
"""How many buying rolls the crew may make between two jobs."""
BLACK_MARKET = -1
SELLERS = {LEGAL: ("legitimate", 1), ILLEGAL: ("criminal", 1)}
"""The kind of contact that finds a seller for each kind of ware, and what the seller adds to the roll."""
PER_STANDING, PER_WAR = 8, 5
CHEAPEST, DEAREST = 75, 160

_TRADES = {
    "tech": ("deck", "program", "rig", "drone", "gadget"),
    "biomedical": ("implant", "tool"),
    "small firm": ("vehicle", "armour"),
    "large firm": ("vehicle", "armour"),
    city.RIVALS: ("gun", "sidearm", "blade", "grenade"),
}
"""What each kind of faction deals in."""


def deals_in(kind: str) -> tuple[str, ...]:
    return next((slots for trade, slots in _TRADES.items() if trade in kind), ())


def price_level(campaign: Campaign, slot: str) -> int:
    """In percent. Friends in a trade lower its prices and enemies raise them; open war makes weapons dear."""
    goodwill = sum(faction.standing for faction in campaign.city.factions if slot in deals_in(faction.kind))
    war = city.wars(campaign.city) * (slot in _TRADES[city.RIVALS])
    return max(CHEAPEST, min(DEAREST, 100 - PER_STANDING * goodwill + PER_WAR * war))


class Quote(NamedTuple):
    price: int
    terms: Terms
    """What is added to the 2d6."""
    cash: bool = False
    """A spook pays it out of pocket."""
    means: int = 0
    """The term that the crew's wealth gives."""

    @property
    def needed(self) -> int:
        """The least that the 2d6 must show."""
        return wealth.difficulty(self.price) - sum(self.terms.values())

    @property
    def sure(self) -> bool:
        return self.cash or self.needed <= wealth.LOWEST_ROLL

    @property
    def likelihood(self) -> int:
        return 100 if self.sure else wealth.likelihood(self.needed)

    @property
    def big(self) -> bool:
        return not self.sure and self.needed >= wealth.BIG_PURCHASE

    @property
    def odds(self) -> str:
        return "cash" if self.cash else "in budget" if self.sure else f"{self.likelihood}%"

    @property
    def working(self) -> str:
        added = "".join(f" {'-' if points < 0 else '+'} {name} {abs(points)}" for name, points in self.terms.items())
        return f"2d6{added} against {wealth.difficulty(self.price)}: needs {self.needed}"


def quote(campaign: Campaign, member: Member, ware: Ware) -> Quote:
    price = price_at(ware, price_level(campaign, ware.slot))
    if people.is_spook(member) and ware.slot not in outfit.SHARED:
        return Quote(price, {"wealth": 0}, cash=member.cash >= price)
    means = wealth.wealth(campaign.purse)
    terms = {"wealth": means}
    contact, points = SELLERS.get(ware.law, ("", 0))
    if contact in campaign.sellers:
        terms["seller"] = points
    elif ware.law == ILLEGAL:
        terms["black market"] = BLACK_MARKET
    return Quote(price, terms, means=means)


def off_sale(campaign: Campaign, ware: Ware) -> str | None:
    if ware.law == STOLEN:
        return "it can only be stolen"
    if campaign.day < ware.day:
        return f"on sale from day {ware.day}"
    return None if supply.in_stock(campaign, ware) else "no seller has one just now"


def cannot_roll(campaign: Campaign, item: str, offer: Quote) -> str | None:
    if offer.sure:
        return None
    if not offer.likelihood:
        return "beyond the crew's means" if offer.means else "not enough cash"
    if item in campaign.tried:
        return "one roll an item between jobs"
    return "no credit left until the next job" if campaign.credit_used >= CREDIT else None


def pay(campaign: Campaign, item: str, offer: Quote, success: str, failure: str) -> bool:
    """Just buy what is in budget, and roll for anything else."""
    if offer.sure:
        campaign.note(success, "good")
        return True
    roll = CampaignDice(campaign.seed, "buy", campaign.jobs, item).roll(6, 2)
    campaign.tried.append(item)
    campaign.credit_used += 1
    bought = roll >= offer.needed
    campaign.note(success if bought else failure, "good" if bought else "bad", f"{offer.working}; rolls {roll}")
    if bought and offer.big and offer.means:
        wealth.splurge(campaign.purse)
        campaign.note(f"A big purchase: wealth is {wealth.wealth(campaign.purse)} until someone gains a level.", "bad")
    return bought


def _in_hand(campaign: Campaign, ware: Ware, offer: Quote) -> str | None:
    """The budget meets the crew's needs, and does not fill its stash."""
    return "there is one in the stash" if offer.sure and not offer.cash and ware.name in campaign.stash else None


def buying(campaign: Campaign, member: Member, ware: Ware) -> Errand:
    offer = quote(campaign, member, ware)
    buyer = "The crew" if ware.slot in outfit.SHARED else member.name

    def buy() -> None:
        if pay(campaign, ware.name, offer, f"{buyer} buys: {ware.name}.", f"{buyer} cannot get: {ware.name}."):
            member.cash -= offer.price * offer.cash
            member.own += [ware.name] * offer.cash
            outfit.give(campaign, member, ware)
            campaign.bought.append(ware.name)
            campaign.stock = [name for name in campaign.stock if name != ware.name]

    refusal = (
        off_sale(campaign, ware)
        or outfit.cannot_take(campaign, member, ware)
        or _in_hand(campaign, ware, offer)
        or cannot_roll(campaign, ware.name, offer)
    )
    return Errand(f"{buyer} buys: {ware.name}, {wealth.dollars(offer.price)}", buy, refusal, offer.odds)
