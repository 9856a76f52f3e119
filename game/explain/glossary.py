"""What each term of a roll and each deed means, and the rulebook page that has the rest.

Each text is filled in from a ruleset. A term that the rules have stopped using stays, since old saves hold it.
"""

import re
from typing import NamedTuple

from game.model import term_keys
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import filled, times
from game.rules.core.perks import PERKS, QUIRKS


class Gloss(NamedTuple):
    topic: str
    """The name of a rulebook page."""
    text: str

    def under(self, rules: Ruleset) -> "Gloss":
        return Gloss(self.topic, filled(self.text, rules))


TERMS: dict[str, str] = {
    **{str(perk): f"a perk: the fighter {text}" for perk, text in PERKS.items()},
    **{str(quirk): f"a quirk: {bearing.text}" for quirk, bearing in QUIRKS.items()},
    "bond": "a close friend is near",
    "avenging": "a close friend has fallen",
    "skill": "the figure on the fighter's sheet",
    "nerve": "POW x {{ tests.stat_multiple }}",
    "luck": "POW x {{ tests.stat_multiple }}",
    "dazed": "a step off every test while it lasts",
    "within a distance": "it is hard to miss from so near",
    "range": "a step for each multiple of the weapon's range passed",
    "one-handed": "an arm is out of action",
    "shield": "a shield spoils the attack, but stops no damage",
    "tall shield": "it covers the way that it faces, and nothing else",
    "leader near": "a leader within {{ roles.leader_range }} m steadies its friends",
    "leader lost": "the loss of a leader is easier to bear while the side is not yet half gone",
    "walked": "moving first unsteadies the shot",
    "on the move": "attacking while moving",
    "target ran": "it ran in its last turn",
    "target moving": "it is travelling faster than a walk",
    "target's Size": "a big machine is a big mark",
    "guided": "it needs room to steer: worse up close, better far off",
    "unwieldy": "the heavier rotary guns are hard to point",
    "sensors": "the vehicle's instruments help",
    "target down": "one lying flat is harder to shoot, and easier to strike",
    "target in melee": "a friend is right beside it",
    "aim": "a step for each second spent aiming",
    "burst": "more rounds in the air, more chance that one tells",
    "spun up": "the barrels were already turning: more to hit, or double damage",
    "recoil": "what has built up beyond the shooter's control",
    "a glimpse": "a watcher gets only a moment at one who shows from cover",
    "target pinned": "it is cowering, and an easy mark for anyone with a line to it",
    "well aimed": "the rammer passed Drive, and takes half the dice",
    "intent": "one who is aiming or on watch is harder to put off",
    "already down": "a head that is down is easily kept down",
    "rounds fired": "{{ suppression.nerve_per_round }} a round, up to {{ suppression.most_nerve_penalty }}",
    "shooter's recoil": "a bucking gun fires wide, and frightens less",
    "stray rounds": "+{{ cover.stray_steps * step }} for not being the mark, less {{ cover.stray_per_round }} a round",
    "rounds into it": "so much for each round, and more for a heavier calibre",
    "further losses": "{{ morale.further_loss }} for each loss since the side was shaken",
    "shooter dazed": "a dazed shooter sprays wide",
    "side half gone": "the reason for the test",
    "wounded": "the reason for the test",
    "holding the road": "the vehicle has just been hit hard",
    "ramming": "a success halves what the rammer takes",
    "turning at speed": "each m/s over the safe speed counts against it",
    "Might": "the stronger vehicle has the better of it",
    "blast": "the shock is hard to shrug off",
    "fear": "a step for each point of force",
    "at a place": "a place is easier to hit than a person",
    "willing target": "a friend does not resist",
    "lying down": "it is awkward from the ground",
    "charge": "the blow comes at the end of a run",
    "needs both hands": "one hand is holding a shield",
    "target's reach": "its long weapon keeps attackers off",
    "target's might": "it is too strong for the whip to hold easily",
    "further defence": "it has already defended this second",
    "double belt": "the ammunition gets in the way",
    "robotic harness": "the harness fights the gun too",
    "in its cone": "the intruder is where the guard is looking",
    "running steps": "a run is heard within {{ stealth.footsteps }} m, unless a wall is between",
    "nearness": "{{ stealth.per_metre }} for each metre inside the limit of its sight or hearing",
    "face to face": "no one is overlooked at arm's length",
    "guard's Spot": "{{ sight.stealth_divisor|share }} of the guard's Spot",
    "on edge": "the guard has been stirred, or its side is searching",
    "dragging a body": "it is hard to look harmless so",
    "never nothing": "whatever is seen or heard counts for something",
    "in sight": "the intruder is in plain view",
    "stealth": "{{ sight.stealth_divisor|share }} of the intruder's Stealth",
    "beyond a distance": "the intruder is far off",
    "target's double belt": "the ammunition rattles",
    "target keeps low": "the intruder is down or in cover",
    "staunching": "stopping blood is easier than mending a wound",
    "rushed": "an enemy has reached it, and its gun will not fire",
    "outflanked": "an enemy has come round its cover",
    "medkit": "the right tools",
    "lockpicks": "the right tools",
    "lock": "the lock's level",
    "door": "the door's level",
    "datajack": "a jack helps its user in the net, and helps attacks on it too",
    "traced": "the net's owners have traced this decker",
    "target's datajack": "a jack leaves its user open",
    "better deck": "the higher deck has the edge",
    "skeleton key": "a step for each tier of the program",
    "improvised": "a program written on the spot, with no slot",
    "pushed": "extra effort, paid for in stun, or in the net in Intellect",
    "on a controller": "a drone controller is poorly guarded",
    "target unaware": "it does not see the attack coming",
    "darkness": "too dark to see well",
    "unpowered armour": "dead weight on every limb",
    "called shot": "an aimed single goes to the chest, or over cover to the head",
    "close fire": "within {{ shooting.close_fire }} m of one who has no cover",
    "direct hit": "the grenade was in the same cell, or the next",
    "STR": "strength adds to a blow, and weakness takes from it",
    "DEX": "a precision weapon uses DEX",
    "stabbing": "a point bites deeper on a low roll, and less on a high one",
    "slashing": "an edge does more to flesh or light armour, less to heavy",
    "crushing": "a blunt hit does less to flesh or light armour",
    "crushed through": "a blunt hit gets {{ damage.crushing|counted('point') }} through heavy armour",
    "rating": "the fixed part of a vehicle weapon's damage",
    "Size": "the firing vehicle's Size",
    "near miss": "a pushed explosive does a little to its target even when it misses",
    "half the crash": "those inside take {{ crashes.rider_divisor|share }} of what the vehicle does",
    "flimsy cover": "it only slows the hit, by a die of its own",
    "ward": "a ward comes off every hit",
    "die-hard": "no attack kills a die-hard who is still in the fight",
    "limb can take no more": "a limb takes {{ wounds.limb_multiple|times }} its boxes at most",
    "lost on the swarm": "a hit kills one member, unless its spare damage carries on",
    "Size and Armour": "a machine sheds its Size, and {{ damage.per_hull_armour|times }} its Armour",
    "proof against small arms": "no blade, pistol or rifle harms such armour",
    "a machine takes no stun": "it has nothing to knock out",
    "ICE level": "ICE does its level in damage",
    "infection": "its level each second; no armour or ward helps",
    "spike": "the program's bite grows with its tier",
    "saved": "the save leaves {{ magic.save_divisor|share }} of the drain"
    "{{ ', and a critical one spares it' if tests.criticals }}",
}


def meaning(rules: Ruleset, term: str) -> str:
    """Empty for a term that this version does not know, as an old save may hold."""
    if term.endswith((term_keys.RULED, term_keys.CALLED)):
        return "the referee ruled so"
    if re.fullmatch(r"level \d+", term):
        return f"level {rules.tests.even_level} is even; each level above or below is a step of {rules.tests.step}"
    if found := re.fullmatch(r".+ x (\d{1,3})", term):
        return f"a test of a stat starts at {times(int(found[1]))} it"
    return filled(TERMS.get(re.sub(r"^(within|beyond) \d+ m$", r"\1 a distance", term), ""), rules)


POOLS = {
    "hull": Gloss("vehicles", "A machine has no locations, only hit points. At 0 it is wrecked."),
    "swarm": Gloss("heavy", "A swarm loses members, not boxes."),
    "health": Gloss("decking", "ICE has twice its level in health, and is destroyed at 0."),
    "Intellect": Gloss("decking", "Intellect is both hit points and fuel in the net. At 0 the decker is dumped."),
    "POW": Gloss("magic", "Drain from a safe force comes off POW. At 0 the caster is out."),
    "CON": Gloss("magic", "Drain from more than a safe force comes off CON. At 0 the caster is dead."),
}
"""What damage can come off, other than a part of the body."""
INFECTED = Gloss("decking", "An infection eats Intellect, then CON, then DEX, until one defence succeeds.")

FATES = {
    "captive": Gloss("jobs", "A hostage waits where it is held, until someone takes it by the arm."),
    "out": Gloss(
        "wounds",
        "Out comes with a full head or chest, no arm to use, or {{ wounds.last_boxes }} boxes left of the total.",
    ),
    "dead": Gloss(
        "wounds",
        "Death comes when real damage fills the total, "
        "or the head, chest or abdomen {{ wounds.fatal_multiple|times }} over.",
    ),
    "surrendered": Gloss("morale", "One who fails Nerve gives up if it has no way to run."),
    "fled": Gloss("morale", "A fighter leaves the map by withdrawing, or if broken by starting a turn out of sight."),
}

_DEEDS = {
    "stealth": {
        "suspects": "At {{ stealth.wary }} suspicion, or at a faint sound, a guard turns, and then walks over to look.",
        "calls a search": "A body, or being stirred {{ stealth.doubts|times }}, sets the guards within a shout "
        "searching for {{ stealth.search_seconds }} s.",
        "settles": "A guard who finds nothing goes back to its post.",
        "radios, runs for the alarm, raises the alarm": "A woken guard runs to an alarm within {{ stealth.alarm_run }} "
        "m, or else takes {{ stealth.radio_seconds }} s to radio in. Put it out first, and the alarm is not raised.",
        "takes down": "A guard who has noticed nothing can be put out from behind or beside, with no roll or sound.",
        "tosses a coin": "The nearest guard within {{ stealth.lure }} m of a coin goes to look at it.",
        "spies": "A bystander has no cone. It takes fright at any intruder whom it sees nearby, and phones for help.",
        "peeks": "A peek shows who is beyond a shut door at that instant, and what they are about to do.",
        "puts out": "A lamp or camera is put out for good, by hand in silence or by a shot that cannot miss.",
        "uncovers": "A fighter finds what is hidden within a metre for each {{ stealth.spot_per_metre }} of its Spot, "
        "less a metre for each level of the hiding.",
    },
    "tests": {"pushes": "A push adds to a roll or to a blow's damage. Its stun never puts the pusher out."},
    "second": {
        "drops, rises": "Getting down or up is free, so long as the fighter has not yet acted.",
        "opens, shuts": "A door costs {{ movement.door }} m of movement, and stays as it is left.",
        "reloading, reloads": "Reloading takes whole turns, in which the fighter cannot move.",
        "readies": "Changing weapon is the turn's one action.",
        "picking, unlocks": "Picking a lock takes whole turns, and then a Larceny test.",
        "forces": "A STR test breaks a locked door, loudly.",
        "bumps": "Running into something unseen ends the turn.",
        "stunned, is dazed": "A stunned fighter loses its turn. A dazed one is at -{{ step }} on every test.",
    },
    "shooting": {
        "aims": "Each second of aim adds a step to the first roll at that target. Any other order loses it."
        "{{ ' An aimed single is a called shot.' if shooting.called_shot }}"
        "{{ ' It is fired at once if the target steps or gets up in sight.' if shooting.held_aim }}",
        "watches": "Until its next turn, a watcher fires at the first enemy to move or rise in its sight"
        "{% if shooting.watch_arc < 360 %}, within its arc of {{ shooting.watch_arc }} degrees{% endif %}.",
        "is put off": "A pin{{ ' or a wound' if shooting.wounds_spoil }} spoils an aim, a watch, "
        "a cooking grenade or the spin of a gun.",
        "is stopped": "One who is wounded as it moves or gets up stops there, and its turn ends.",
        "jams, unjams": "A roll of {{ range(shooting.jam_roll, 101)|faces }} jams a gun. One action clears it.",
    },
    "suppression": {
        "dives": "Failing Nerve means a dive for cover, "
        "{{ 'a daze, ' if suppression.dive_dazes }}and no attack in the next turn."
    },
    "cover": {"smashes": "Flimsy cover only slows a hit, and is rubble once an attack has gone through it."},
    "sight": {"wakes, shouts": "A guard wakes to a sight, a noise or an attack, and shouts as its next turn begins."},
    "morale": {
        "panics, bolts": "One who panics loses its turn and its reload, and cannot dodge or parry until then.",
        "breaks": "With "
        "{{ morale.shaken_percent|percent }} of its side gone or crawling, a fighter who fails Nerve runs or gives up.",
    },
    "perks": {
        "heartens": "A steady voice frees the friends in earshot of a pin or a daze.",
        "points out": "Until the spotter's next turn, its friends attack that enemy at +{{ 2 * step }}.",
        "finds a second wind": "It comes once in a fight, and does not end the turn.",
        "acts again": "Perks give at most one extra action in a turn.",
    },
    "roles": {
        "calls the flank": "Those within {{ roles.leader_range }} m of a leader go round the flank when it calls.",
        "is missed": "When a leader is put out, each of the rest tests Nerve at once, or breaks.",
    },
    "objectives": {"arrives": "Reinforcements come on at the start of their second."},
    "jobs": {
        "cracking": "What is locked away takes whole turns to get out. Stopping loses the work.",
        "planting, plants": "A saboteur's charge takes whole turns to plant, and goes off when its fuse runs out.",
        "holds up": "At gunpoint, neutrals within {{ morale.surrender_range }} m give up. So does one who is wanted "
        "alive, unless it has help.",
        "takes fright, phones": "A frightened neutral raises the alarm after {{ tasks.phone_seconds }} s, unless it "
        "is held up first.",
        "leads": "A hostage or a prisoner who can walk comes along at full pace, and into a vehicle.",
    },
    "wounds": {
        "aiding, revives": "First aid takes whole turns. One whose wounds no longer put it out comes round.",
        "bleeds, bleeds out, staunches": "One who is put out by real wounds dies when its clock runs out, unless "
        "someone beside it staunches the wound. Worse wounds leave less time.",
        "takes hold, lets go, loads, carries off": "A fallen friend can be dragged, more slowly the greater its SIZ "
        "against the bearer's STR. It comes along into a vehicle, or off the map.",
        "stims": "A stim ends a pin or a daze, and clears just enough boxes to bring round one who is out.",
        "crawls": "With a leg or the abdomen full, a fighter can only crawl.",
        "one-handed": "With an arm full, a fighter has one hand, and attacks at -{{ step }}.",
    },
    "gear": {
        "loses power": "A shock or a fumbled attack stops powered armour, which is dead weight until it restarts.",
        "fumbles": "A dangerous weapon hits its wielder on a fumble.",
        "resets, must reset": "A weapon that has stalled or is spent takes an action to make ready.",
    },
    "melee": {
        "is entangled": "An entangled fighter loses its turn, for as long as the wielder hits again each second.",
        "is cut, catches": "A razor ring comes back on a narrow miss, and cuts the thrower's hand on a fumble.",
        "picks up, discards": "A weapon that is thrown or dropped lies there until someone fetches it.",
    },
    "heavy": {
        "primes": "A grenade goes off a second after it is thrown. Held for that second, it goes off as it lands, "
        "unless it is thrown more than {{ blasts.cook_drift }} m from a declared mark.",
        "sets a charge": "A wall charge goes off just before its setter's next turn, and stuns those beyond the wall.",
        "smokes": "Smoke blocks sight and fire both ways, for {{ blasts.smoke_seconds }} s."
        "{{ ' Throwing it costs 1 m of Move, and leaves the action.' if blasts.quick_smoke }}",
        "reels": "Failing CON against a stunning shock loses a turn, and dazes.",
    },
    "vehicles": {
        "boards, shifts, alights": "Getting in, getting out or changing seats takes a second.",
        "bails": "Leaving a moving vehicle hurts, and more so the faster it goes.",
        "hot-wiring, hot-wires": "Without the keys, starting a vehicle takes time and a test against its level.",
        "mans, unmans": "Someone aboard can work one of the vehicle's weapons in place of their own.",
        "skids": "A failed Drive test carries the vehicle straight on.",
        "crashes, rams, is thrown about": "A collision does d{{ crashes.die_sides }} for each "
        "{{ crashes.speed_per_die }} m/s of closing speed; {{ crashes.rider_divisor|share }} to those inside.",
        "ploughs": "A vehicle goes through what is too weak to stop it.",
        "runs down, sidesteps": "Someone in a vehicle's way may Dodge, or takes the collision's dice.",
        "burns, is wrecked, is scorched": "At 0 a vehicle is a wreck. One that burns hurts those in it, then explodes.",
        "falls, takes off, lands": "A helicopter flies over walls and sees over cover. Wrecked, it falls.",
        "submerges, surfaces": "A submarine cannot fire from under the water.",
        "launches, stows": "A big vehicle can carry a small one in its bay.",
        "scans, finds": "A scan places every enemy in a wide square, even under a roof, and tells each one's level.",
    },
    "decking": {
        "jacks in, jacks out": "In the net a decker acts once a second, in DEX order. Its body is blind and helpless.",
        "loses the link": "A dead zone, a wound or running out of Intellect throws a mind back to its body.",
        "rests": "Once a fight, a second's rest offline wins back {{ net.rest }} Intellect.",
        "hops": "Moving to a linked node takes the turn. A barrier bars the way on.",
        "runs, improvises": "A program costs Intellect. A trained decker can improvise one, at a penalty.",
        "freezes": "Frozen ICE does nothing until it thaws.",
        "prowls": "A watchdog follows an intruder from node to node, and its bite helps to trace the decker.",
        "leaves a trace, trips a mark": "Attacks, tries at devices and watched nodes add to a decker's trace. The "
        "net's owners grow suspicious at its first mark, search at the second, and trace the decker at the third.",
        "turns the trace": "Once a fight, the Trace program lowers a decker's trace by its tier + 1.",
        "is traced": "The net's owners learn where the decker's body is, and sound the alarm.",
        "is wiped, is taken back": "When they trace a decker, the owners wipe their paydata, and take back every "
        "device that is not under Lockdown.",
        "blocks an infection": "Purge blocks one infection for each of its tiers, until the decker leaves the net.",
        "is cut off": "Cutting a breaker by hand destroys the ICE in its node.",
        "is destroyed": "ICE has twice its level in health, and is gone at 0.",
        "is infected, recovers": INFECTED.text,
        "is taken, locks, is unlocked, come on, go out": "A device works for the side that holds it.",
        "is copied": "Data can take several successes to copy.",
        "sounds, falls silent": "An alarm wakes the guards, and calls any reinforcements while it sounds.",
        "tampering": "A device can be worked by hand at its panel, with Electronics. A safe takes Larceny.",
    },
    "rigging": {
        "rigs": "A rigger drives from afar, while its own body stands helpless.",
        "is held": "A rigger who passes its defence keeps the vehicle from whoever tried to take it.",
    },
    "magic": {
        "is warded": "A ward takes points off every hit while it lasts.",
        "is veiled": "A veil hides a fighter from all but the nearest, until it attacks.",
    },
}
DEEDS = {
    deed: Gloss(topic, text)
    for topic, notes in _DEEDS.items()
    for deeds, text in notes.items()
    for deed in deeds.split(", ")
}

_BLOW = Gloss("melee", "One blow a second at a neighbour, who may dodge or parry it.")
_SPELL = Gloss("magic", "The caster picks the force. The spell takes effect first, and then comes the drain.")
MODES = {
    "single": Gloss("shooting", "A single shot is one roll, and never suffers from recoil."),
    "double": Gloss("recoil", "Two shots, with a roll each. Each adds to the recoil before it is rolled."),
    "burst": Gloss("shooting", "A burst is one roll, and hits more often the further under the chance that is."),
    "spray": Gloss("suppression", "The shooter of a spray makes no roll. Those under it test Luck, and Nerve."),
    "lob": Gloss("heavy", "A grenade goes off one full second after it is thrown, so there is time to run."),
    "smash": Gloss("stealth", "A lamp or camera within the gun's range cannot be missed."),
    "hurl": Gloss("melee", "A thrown weapon is one roll on the Throw skill, and leaves the hand."),
    "strike": _BLOW,
    "charge": Gloss("melee", "A run that ends beside an enemy may end in a blow, at a penalty."),
    "stun": Gloss("wounds", "A blow to stun strokes boxes instead of crossing them. An edge uses the next lower die."),
    "entangle": Gloss("melee", "A whip or chain may hold its victim instead of wounding it."),
    "cast": _SPELL,
    "cast on": _SPELL,
}

EVENTS = {
    "carried": Gloss("jobs", "A prize is picked up in passing, and dropped by whoever falls. All know where it lies."),
    "drawn": Gloss(
        "shooting",
        "An aim is fired at once, as a single, when its target steps or gets up in sight. The aimer keeps its turn.",
    ),
    "sealed": Gloss("jobs", "A lockdown locks each of its doors that is clear, unless a decker holds it."),
    "hurried": Gloss("jobs", "With no enemy standing, a hold-out skips to just before the next wave."),
    "alerted": Gloss("jobs", "A side is calm, suspicious, searching or at the alarm, which calls its response."),
    "noticed": Gloss(
        "stealth",
        "No die is thrown. Only the worst glimpse of a second counts. At {{ stealth.wary }} a guard comes to look, and "
        "at 100 it knows.",
    ),
    "moved": Gloss(
        "second",
        "In a second a fighter runs up to its Move, or walks {{ movement.walk_divisor|share }} of that and then acts.",
    ),
    "sighted": Gloss(
        "sight", "Sight needs a straight line past walls, shut doors and smoke. A side shares all it sees."
    ),
    "heard": Gloss("sight", "A noise carries through walls, and tells only roughly where it came from."),
    "called": Gloss("sight", "Those within earshot hear what a squad calls out. A call changes no roll."),
    "blasted": Gloss(
        "heavy", "A blast attacks all within its radius. Walls stop it, and cover counts from its centre."
    ),
    "healed": Gloss("wounds", "Healing clears boxes where they matter most, strokes before crosses."),
    "balked": Gloss("second", "An impossible order from a script or a bot wastes the turn."),
    "ruled": Gloss("tests", "The referee changed this by hand. A ruling is recorded, and replays like the rest."),
    "progressed": Gloss("objectives", "A side meets its objectives in order, and wins with the last."),
    "ended": Gloss("objectives", "A fight ends by an objective, by a side being out or broken, or at its time limit."),
}
"""By the tag of the event."""
