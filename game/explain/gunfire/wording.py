"""The words for guns and explosives: how the log tells and explains it."""

from game.explain.wording import AttackWording, Gloss, Phrase, TestWording, Wording
from game.model import term_keys
from game.model.events import Deed

TESTS = {
    "attack": TestWording(
        "Attack", Gloss("shooting", "An attack starts from skill. Cover and armour come in after the roll.")
    ),
    "luck": TestWording(
        "Luck",
        Gloss("suppression", "A spray is not aimed. Each one exposed to it tests Luck, and a failure is one hit."),
        "is missed",
        "is hit",
    ),
    "stray": TestWording(
        "Luck against strays",
        Gloss("cover", "Rounds that miss go on down their line, and through doors. The first in their way tests Luck."),
        "is missed",
        "is hit",
    ),
    "wear": TestWording(
        "Fire on the cover",
        Gloss("cover", "Each round of a burst may bring cover down: high to low, and low to rubble."),
        "it gives way",
        "it holds",
    ),
    "throw": TestWording(
        "Throw",
        Gloss("heavy", "A grenade lands on the spot with a success, and scatters with a failure."),
        "on the spot",
        "it bounces wide",
    ),
    "torque": TestWording(
        "STR against the gun",
        Gloss("heavy", "A rotary gun has no recoil. After each second of fire the gunner tests STR or is dazed."),
        "holds it",
        "dazed for a second",
    ),
}

OCCASIONS = {
    ("nerve", term_keys.OUTFLANKED): TestWording(
        "Nerve when outflanked",
        Gloss("morale", "One who finds that an enemy has come round its cover, and close, must test Nerve."),
        "holds",
    ),
    ("nerve", term_keys.CAUGHT_MOVING): TestWording(
        "Nerve under a watch",
        Gloss("shooting", "One whom a watcher fires on tests Nerve, or drops where it is and loses its turn."),
        "goes on",
    ),
    ("resist", term_keys.BLAST): TestWording(
        "CON against the shock",
        Gloss("heavy", "A stunning shock forces a CON test. Failure loses a turn, and dazes."),
        "shakes it off",
    ),
}

TERMS = {
    "within a distance": "it is hard to miss from so near",
    "range": "a step for each multiple of the weapon's range passed",
    "shield": "a shield spoils the attack, but stops no damage",
    "tall shield": "it covers the way that it faces, and nothing else",
    "walked": "moving first unsteadies the shot",
    "on the move": "attacking while moving",
    "target ran": "it is running, or it ran in its last turn",
    "target moving": "it is travelling faster than a walk",
    "target's Size": "a big machine is a big mark",
    "guided": "it needs room to steer: worse up close, better far off",
    "unwieldy": "the heavier rotary guns are hard to point",
    "sensors": "the vehicle's instruments help",
    "target in melee": "a friend is right beside it",
    "aim": "a step for each second spent aiming",
    "burst": "more rounds in the air, more chance that one tells",
    "spun up": "the barrels were already turning: more to hit, or double damage",
    "recoil": "what has built up beyond the shooter's control",
    "a glimpse": "a watcher gets only a moment at one who shows from cover",
    "only a glimpse": "one who throws from down behind cover shows little, and only for a moment",
    "target pinned": "it is cowering, and an easy mark for anyone with a line to it",
    "intent": "one who is aiming or on watch is harder to put off",
    "already down": "a head that is down is easily kept down",
    "rounds fired": "{{ suppression.nerve_per_round }} a round, up to {{ suppression.most_nerve_penalty }}",
    "shooter's recoil": "a bucking gun fires wide, and frightens less",
    "stray rounds": "+{{ cover.stray_steps * step }} for not being the mark, less {{ cover.stray_per_round }} a round",
    "rounds into it": "so much for each round, and more for a heavier calibre",
    "shooter dazed": "a dazed shooter sprays wide",
    "blast": "the shock is hard to shrug off",
    "double belt": "the ammunition gets in the way",
    "robotic harness": "the harness fights the gun too",
    "caught moving": "a shot from a watch comes when it is least ready",
    "in the open": "it has no cover from the watcher",
    "cowed": "one who is pinned or dazed is the more easily overrun",
    "outflanked": "an enemy has come round its cover",
    "called shot": "an aimed single goes to the chest, or over cover to the head",
    "close fire": "within {{ shooting.close_fire }} m of one who has no cover",
    "direct hit": "the grenade was in the same cell, or the next",
    "near miss": "a pushed explosive does a little to its target even when it misses",
    "flimsy cover": "it only slows the hit, by a die of its own",
}

ATTACKS = {
    "single": AttackWording("fires at", Gloss("shooting", "A single shot is one roll, and never suffers from recoil.")),
    "double": AttackWording(
        "fires twice at", Gloss("recoil", "Two shots, with a roll each. Each adds to the recoil before it is rolled.")
    ),
    "burst": AttackWording(
        "bursts {rounds} at",
        Gloss("shooting", "A burst is one roll, and hits more often the further under the chance that is."),
    ),
    "spray": AttackWording(
        "sprays {rounds} rounds",
        Gloss("suppression", "The shooter of a spray makes no roll. Those under it test Luck, and Nerve."),
    ),
    "lob": AttackWording(
        "throws a {weapon}",
        Gloss(
            "heavy",
            "Unless it is cooked, a grenade leaves one second in which to run."
            "{{ ' Smoke billows at once.' if blasts.quick_smoke }}"
            "{{ ' A flash goes off at once.' if blasts.quick_flash }}",
        ),
    ),
}

DEEDS: dict[Deed, Phrase] = {
    "dives": Phrase("dives, pinned", tone="accent"),
    "aims": Phrase("aims at {target} ({detail} s)"),
    "watches": Phrase("watches"),
    "jams": Phrase("has a jam", tone="accent"),
    "unjams": Phrase("clears the jam"),
    "smashes": Phrase("breaks the cover in front of {target}"),
    "is put off": Phrase("is put off, and loses the {detail}", tone="accent"),
    "is stopped": Phrase("is stopped short by the wound"),
    "throws into an aim": Phrase("goes to throw, which draws the aim of {target}"),
    "keeps the grenade": Phrase("keeps the grenade"),
    "flinches": Phrase("flinches, and drops", tone="accent"),
    "sets a charge": Phrase("sets a {gear}", tone="accent"),
    "primes": Phrase("holds a live grenade", tone="accent"),
    "smokes": Phrase("pours out smoke"),
    "reels": Phrase("reels, stunned and dazed", tone="accent"),
}

NOTES = {
    "shooting": {
        "aims": "Each second of aim adds a step to the first roll at that target. Any other order loses it."
        "{{ ' An aimed single is a called shot.' if shooting.called_shot }}"
        "{{ ' It is fired at once if the target steps, gets up or throws a grenade.' if shooting.held_aim }}",
        "watches": "Until its next turn, a watcher fires at the first "
        "{{ 'enemy' if shooting.watch_targets == 1 else shooting.watch_targets ~ ' enemies' }}"
        " to move or rise in its sight"
        "{% if shooting.watch_arc < 360 %}, within its arc of {{ shooting.watch_arc }} degrees{% endif %}.",
        "is put off": "A pin{{ ' or a wound' if shooting.wounds_spoil }} spoils an aim, a watch, "
        "a cooking grenade or the spin of a gun.",
        "is stopped": "One who is wounded as it moves, gets up or throws stops there, and its turn ends.",
        "throws into an aim": "Throwing any grenade sets off an aim on the thrower, even from down behind cover."
        "{{ ' From there the aimer gets only a glimpse, unless it has found a gap.' if shooting.glimpse_steps }}",
        "keeps the grenade": "A thrower whom an aimed shot stops still has the grenade, and can throw it later.",
        "flinches": "One who fails Nerve under a watcher's fire drops there, loses its turn and is dazed for the next.",
        "jams, unjams": "A roll of {{ range(shooting.jam_roll, 101)|faces }} jams a gun. One action clears it.",
    },
    "suppression": {
        "dives": "Failing Nerve means a dive for cover, "
        "{{ 'a daze, ' if suppression.dive_dazes }}and no attack in the next turn."
    },
    "cover": {"smashes": "Flimsy cover only slows a hit, and is rubble once an attack has gone through it."},
    "heavy": {
        "primes": "A grenade goes off a second after it is thrown. Held for that second, it goes off as it lands, "
        "unless it is thrown more than {{ blasts.cook_drift }} m from a declared mark.",
        "sets a charge": "A wall charge goes off just before its setter's next turn, and stuns those beyond the wall.",
        "smokes": "Smoke blocks sight and fire both ways, for {{ blasts.smoke_seconds }} s."
        "{{ ' Throwing it costs 1 m of Move, and leaves the action.' if blasts.quick_smoke }}",
        "reels": "Failing CON against a stunning shock loses a turn, and dazes.",
    },
}

WORDING = Wording(tests=TESTS, occasions=OCCASIONS, terms=TERMS, attacks=ATTACKS, deeds=DEEDS, notes=NOTES)
