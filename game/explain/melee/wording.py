"""The words for close combat: how its orders are offered, and how the log tells and explains them."""

from collections.abc import Iterator

from game.explain.chores import Chore, Offers
from game.explain.names import bare
from game.explain.wording import AttackWording, Gloss, Phrase, TestWording, Wording
from game.model import orders as o
from game.model import term_keys
from game.model.events import Deed
from game.model.scene import View
from game.rules.melee import throwing


def _lying_near(view: View, who: int) -> Iterator[Chore]:
    for order in () if view.mount(who) else throwing.lying_near(view, who):
        weapon = view.kit[order.source].weapons[order.weapon]
        load = view.arms[order.source].loads[order.weapon]
        if not load.rounds and ("grenade" in weapon.tags or (weapon.gun and load.spare == 0)):
            continue
        damage = "" if weapon.smokes else f" ({weapon.damage})"
        yield Chore(f"Pick up the {bare(weapon.name)}{damage}", order, "pick up")


def _more(view: View, who: int) -> Iterator[Chore]:
    yield Chore("Drop the weapon in hand", o.Discard())


OFFERS: Offers = {"use": _lying_near, "more": _more}

TESTS = {
    "dodge": TestWording("Dodge", Gloss("melee", "A blow or a vehicle can be dodged. A bullet cannot."), "dodges"),
    "parry": TestWording(
        "Parry", Gloss("melee", "A blow that would land can still be turned aside with a weapon."), "parries"
    ),
}

OCCASIONS = {
    ("nerve", term_keys.RUSHED): TestWording(
        "Nerve when rushed",
        Gloss("morale", "One who is rushed with a gun that is empty, jammed or being reloaded tests Nerve, or panics."),
        "holds",
    ),
}

TERMS = {
    "lying down": "it is awkward from the ground",
    "charge": "the blow comes at the end of a run",
    "needs both hands": "one hand is holding a shield",
    "target's reach": "its long weapon keeps attackers off",
    "target's might": "it is too strong for the whip to hold easily",
    "further defence": "it has already defended this second",
    "rushed": "an enemy has reached it, and its gun will not fire",
    "STR": "strength adds to a blow, and weakness takes from it",
    "DEX": "a precision weapon uses DEX",
}

ATTACKS = {
    "hurl": AttackWording(
        "throws the {weapon} at", Gloss("melee", "A thrown weapon is one roll on the Throw skill, and leaves the hand.")
    ),
    "strike": AttackWording(
        "({weapon}) strikes at", Gloss("melee", "One blow a second at a neighbour, who may dodge or parry it.")
    ),
    "charge": AttackWording(
        "({weapon}) charges", Gloss("melee", "A run that ends beside an enemy may end in a blow, at a penalty.")
    ),
    "stun": AttackWording(
        "({weapon}) tries to stun",
        Gloss("wounds", "A blow to stun strokes boxes instead of crossing them. An edge uses the next lower die."),
    ),
    "entangle": AttackWording(
        "({weapon}) tries to entangle", Gloss("melee", "A whip or chain may hold its victim instead of wounding it.")
    ),
}

DEEDS: dict[Deed, Phrase] = {
    "panics": Phrase("is {startled} by {target}, and freezes in panic", tone="accent"),
    "bolts": Phrase("is {startled} by {target}, and bolts in panic", tone="accent"),
    "is entangled": Phrase("is entangled, and will lose the turn", tone="accent"),
    "is cut": Phrase("has a hand cut open", tone="bad"),
    "catches": Phrase("catches the {gear} as it comes back", tone="good"),
    "picks up": Phrase("picks up the {gear}"),
    "discards": Phrase("drops the {gear}"),
}

NOTES = {
    "morale": {"panics, bolts": "One who panics loses its turn and its reload, and cannot dodge or parry until then."},
    "melee": {
        "is entangled": "An entangled fighter loses its turn, for as long as the wielder hits again each second.",
        "is cut, catches": "A razor ring comes back on a narrow miss, and cuts the thrower's hand on a fumble.",
        "picks up, discards": "A weapon that is thrown or dropped lies there until someone fetches it.",
    },
}

WORDING = Wording(
    offers=OFFERS, tests=TESTS, occasions=OCCASIONS, terms=TERMS, attacks=ATTACKS, deeds=DEEDS, notes=NOTES
)
