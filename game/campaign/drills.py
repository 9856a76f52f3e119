"""The drill in buying, and with it the whole list of drills."""

from random import Random

from game.campaign import wealth
from game.model.ruleset import Ruleset
from game.session.drills.listing import FIGHTING
from game.session.drills.problem import Drill, Sum, WorkedFigure


def buying(_: Ruleset, dice: Random) -> Sum:
    price = 10 ** dice.randint(1, 5)
    total = wealth.difficulty(price)
    means = dice.randint(max(1, total - 12), total - wealth.LOWEST_ROLL - 1)
    working = (
        WorkedFigure(
            "total for the price", total, f"{wealth.difficulty(10)} buys $10, and each 3 more ten times as much"
        ),
        WorkedFigure("wealth", -means, "it is added to the dice, so they need that much less"),
    )
    facts = (f"The crew has wealth {means}.", f"It rolls to buy something legal for {wealth.dollars(price)}.")
    return Sum(facts, "What must the 2d6 show, at least?", total - means, working)


DRILLS = (*FIGHTING, Drill("buying", "Buying", "campaign", buying))
