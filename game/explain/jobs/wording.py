"""The words for a job: how its orders are offered, and how the log tells and explains them."""

from collections.abc import Iterator

from game.explain.chores import Chore, Offers
from game.explain.names import bare
from game.explain.wording import Phrase, Wording
from game.model import orders as o
from game.model.events import Deed
from game.model.scene import View
from game.rules.jobs import captives, prizes


def labour_label(view: View, labour: prizes.Labour) -> str:
    if labour.name == "planting":
        return f"Plant the charge: {labour.seconds} s, with a {view.objectives[labour.subject].fuse} s fuse"
    prize = view.prizes[labour.subject]
    return f"Get the {bare(prize.name)} out: {labour.seconds} s" + f", ${prize.value:,}" * bool(prize.value)


def job(view: View, who: int) -> Iterator[Chore]:
    """What the job, its loot and its witnesses call for here."""
    if who in view.link:
        return
    for prize in prizes.lying(view, view.side):
        if prizes.check_grab(view, who, grab := o.Grab(view.holdings[prize].at)) is None:
            yield Chore(f"Pick up the {bare(view.prizes[prize].name)}", grab, "pick up", rare=True)
    for labour in prizes.labours(view, view.side):
        if prizes.check_handle(view, who, o.Handle(labour.at)) is None:
            brief = "plant" if labour.name == "planting" else "crack"
            yield Chore(labour_label(view, labour), o.Handle(labour.at), brief, rare=True)
    if captives.check_hold_up(view, who, None) is None:
        first, *rest = (view.identity[other].name for other in captives.cowed_by(view, who))
        yield Chore(f"Hold up {first}" + f" and {len(rest)} more" * bool(rest), o.HoldUp(), "hold up", rare=True)


OFFERS: Offers = {"use": job}

DEEDS: dict[Deed, Phrase] = {
    "cracking": Phrase("sets to work on a strongbox ({detail} s)"),
    "planting": Phrase("starts to plant a charge ({detail} s)"),
    "plants": Phrase("has planted the charge, which goes off in {detail} s", tone="accent"),
    "holds up": Phrase('says, "Down, and not a sound"', tone="accent"),
    "takes fright": Phrase("takes fright, and will phone for help in {detail} s", tone="accent"),
    "phones": Phrase("phones for help", tone="bad"),
    "leads": Phrase("takes {target} by the arm", tone="good"),
}

NOTES = {
    "jobs": {
        "cracking": "What is locked away takes whole turns to get out. Stopping loses the work.",
        "planting, plants": "A saboteur's charge takes whole turns to plant, and goes off when its fuse runs out.",
        "holds up": "At gunpoint, neutrals within {{ morale.surrender_range }} m give up. So does one who is wanted "
        "alive, unless it has help.",
        "takes fright, phones": "A frightened neutral raises the alarm after {{ tasks.phone_seconds }} s, unless it "
        "is held up first.",
        "leads": "A hostage or a prisoner who can walk comes along at full pace, and into a vehicle.",
    },
}

WORDING = Wording(offers=OFFERS, deeds=DEEDS, notes=NOTES)
