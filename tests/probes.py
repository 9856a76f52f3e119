"""Small scripted fights that between them put every rule to work. Each gives what happened under some rules."""

from game.content.scenario import from_text
from game.model.ruleset import changed
from game.model.setup import with_rules
from game.session.fight import Fight
from tests.kit import crew, events_of, foe, scenario
from tests.worlds import DRONE, FLASH, FRAG, KNIFE, PISTOL, RING, ROCKET, SMOKE, WHIP, aboard

OPEN = " ".join(["." * 70] * 9)
TOUGH = {"CON": 30, "SIZ": 30}
DUMMY = {"traits": ["dummy"], "stats": TOUGH}
BOT = "left to a bot"
ASLEEP = {"traits": ["unaware"]}


class LoadedDice:
    """A d100 always shows the same. Any other die shows its highest, so that a change of die can be seen."""

    def __init__(self, percentile, faces):
        self.percentile, self.faces = percentile, faces

    def roll(self, sides, throw):
        return min(sides, self.faces.get(throw.purpose, self.percentile if sides == 100 else sides))


def _scripted(script="", **unit):
    return unit if script == BOT else unit | {"script": script.split(";")}


class Probe:
    def __init__(self, *units, roll=50, faces=None, seconds=6, ground=OPEN, **top):
        """Each hit lands on the chest unless `faces` says otherwise. A script is written with semicolons."""
        scripted = [_scripted(**unit) for unit in units]
        self.text = scenario(*scripted, map=ground, seconds=seconds, **top)
        self.dice = LoadedDice(roll, {"location": 12} | (faces or {}))

    def events(self, values):
        setup = with_rules(from_text(self.text), changed("standard", values))
        fight = Fight.start(setup, 0, {}, dice=self.dice)
        fight.run()
        return events_of(fight.steps)


def shots(weapon, script, target=None, **more):
    """A weak shooter, so that all recoil tells."""
    return Probe(crew(stats={"STR": 3}, weapon=weapon, script=script), target or foe(**DUMMY), **more)


def road(script, *others, model="sedan", speed=0, ground=OPEN, vehicles=(), car=None, **more):
    vehicle = {"name": "Car", "type": model, "at": (8, 4), "speed": speed, **(car or {})}
    driver = aboard(crew(script=script, stats=TOUGH), "Car")
    return Probe(driver, *(others or [foe(at=(69, 8))]), vehicle=[vehicle, *vehicles], ground=ground, **more)


def run(script, *others, software=85, **more):
    deck = {"level": 6, "programs": ["spike 2", "ward 2", "glitch 1"], "one-shots": ["firewall bomb"]}
    sheet = {"skills": {"software": software, "improvise": 20}, "stats": {"INT": 18}, "traits": ["decker"]}
    node = more.pop("node", {})
    decker = crew(deck=deck, script=script, **sheet)
    return Probe(decker, *(others or [foe(weapon="Pistol")]), node=[{"name": "Gate", "entry": True, **node}], **more)


def casts(script, *, level=5, **more):
    spells = ["bolt", "blast", "ward", "heal", "veil"]
    witch = crew(spells=spells, level=level, skills={"sorcery": 70}, stats={"POW": 30, **TOUGH}, script=script)
    return Probe(witch, more.pop("other", foe(**DUMMY)), **more)


def walled(thing):
    return " ".join([("." * 16 + thing).ljust(70, ".")] * 9)


def other_vehicle(model, at=(10, 4), **keys):
    return {"name": "Other", "type": model, "at": at, "side": "foes", **keys}


GUN = {"skill": "rifle", "calibre": "light", "magazine": 60, "range": 15, "tags": ["auto"]}
FAR = foe(at=(69, 8))
SYSOP = foe(deck={"level": 3}, stats={"INT": 18}, skills={"software": 90}, script="jack in Gate; hack Ada; hack Ada")
PANEL = {"name": "Bell", "kind": "alarm", "panel": (1, 0)}
WASP = {"name": "Wasp", "at": (5, 5), "side": "foes", **DRONE}
RIGGER = foe(deck={"level": 1, "form": "controller"}, script="rig Wasp")
SKILLED = {"skills": {"melee": 60, "throw": 60, "first aid": 60}}
BO_BESIDE = foe(at=(1, 0), stats=TOUGH)


def blows(weapon, script="strike Bo", target=BO_BESIDE, *others, **more):
    return Probe(crew(weapon=weapon, script=script, **SKILLED), target, *others, **more)


def at_a_car(weapon, model="sedan", script="single Other", **keys):
    return Probe(crew(weapon=weapon, script=script), FAR, vehicle=other_vehicle(model, **keys), roll=10)


def felled(script):
    """Bo is put out, and a friend beside it does this."""
    friend = foe("Cy", (21, 1), items=["stim"], script=script)
    return Probe(crew(weapon=GUN | {"damage": "d6"}, script="single Bo"), foe(at=(20, 0)), friend, roll=20)


def listening(*doing, **more):
    return Probe(*doing, foe("Guard", (12, 8), **ASLEEP), faces={"spot": 100}, **more)


class SpotProbe(Probe):
    """Among guards who test Spot."""

    def events(self, values):
        return super().events({"stealth.cones": False} | values)


def sentry(script, *others, at=(4, 4), facing="west", **more):
    guard = foe("Guard", (20, 4), facing=facing, script=BOT, **ASLEEP)
    return Probe(crew(at=at, script=script), guard, *others, **more)


PROBES = {
    shots("Pistol", "single Bo", roll=10): "tests.critical_divisor",
    shots("Pistol", "single Bo", foe(at=(60, 0)), roll=40): "tests.always_succeeds",
    listening(crew(weapon="Pistol", script="single Bo"), foe(**DUMMY)): "noise.shot",
    shots("Pistol", "single Bo", roll=1): "tests.criticals",
    shots("Pistol", "single Bo", roll=55): "tests.always_fails",
    shots("Pistol", "single Bo", roll=97): "tests.least_fumble tests.fumble_divisor shooting.jam_roll",
    Probe(crew(script="go 60 0"), FAR): "movement.divisor",
    Probe(crew(at=(15, 3), script="go 60 3"), FAR, ground=walled(",")): "movement.rough",
    Probe(crew(at=(15, 3), script="go 60 3"), FAR, ground=walled("=")): "movement.climb",
    Probe(crew(at=(15, 3), script="go 60 3"), FAR, ground=walled("+")): "movement.door",
    Probe(crew(script="down; go 60 0"), FAR): "movement.crawl",
    Probe(crew(script="go 2 0"), foe(weapon="Pistol", script="single Ada; single Ada")): "movement.walk_divisor",
    Probe(crew(armour="Bomb suit", script="go 60 0"), FAR): "movement.cumbersome_divisor",
    Probe(crew(weapon="Backpack machine gun", script="go 60 0"), FAR): "movement.belt_burden",
    Probe(crew(), foe(), dark=True): "sight.dark",
    SpotProbe(crew(), foe("Guard", (12, 8), **ASLEEP), faces={"spot": 100}):
        "sight.spot_steps sight.stealth_divisor sight.spot_near sight.spot_far tests.step",
    sentry("go 14 4; go 17 4", seconds=20):
        "stealth.cones stealth.range stealth.glimpse stealth.per_metre stealth.wary stealth.stroll stealth.foresight "
        "stealth.radio_seconds",
    sentry("wait", at=(17, 0)): "stealth.arc",
    sentry("go 14 4", dark=True): "stealth.dark_range",
    sentry("go 8 4; go 0 4"): "stealth.ebb",
    sentry("go 24 4", at=(33, 4)): "stealth.footsteps",
    sentry("wait", facing=["north", "south"]): "stealth.pause",
    sentry("lure 24 4", at=(35, 4), seconds=20, dark=True):
        "stealth.toss stealth.lure stealth.doubts stealth.settle_seconds",
    sentry("takedown Cy", foe("Cy", (9, 4), facing="east", **ASLEEP), at=(8, 4), seconds=4):
        "stealth.bodies stealth.search_seconds",
    sentry("go 19 4", node=[{"name": "Gate", "device": [{"name": "Bell", "kind": "alarm", "at": (30, 4)}]}]):
        "stealth.alarm_run",
    sentry("go 8 4", hidden=[{"at": (9, 4), "weapon": "Knife"}]): "stealth.spot_per_metre",
    Probe(crew(at=(15, 3)), foe(at=(15, 5), script="go 17 5; door 16 5"), ground=walled("+"), seconds=8):
        "sight.contact_seconds",
    Probe(crew(script="wait; wait; wait; go 6 0"), foe(at=(7, 0), script="go 60 0"), dark=True): "sight.searched",
    Probe(crew(at=(15, 3)), foe(at=(20, 3), weapon=GUN, script="spray 3 30 3"), ground=walled("#")): "noise.error",
    listening(crew(weapon="Silenced pistol", script="single Bo"), foe(**DUMMY)): "noise.silent",
    Probe(crew(), foe(**DUMMY), foe("Cy", (4, 0), side="staff", script=BOT), side=[{"name": "staff", "neutral": True}]):
        "sight.witness tasks.phone_seconds",
    SpotProbe(crew(), foe(**ASLEEP), foe("Cy", (20, 0), **ASLEEP), ground=walled("#"), roll=2): "noise.shout",
    listening(crew(script="strike Bo"), BO_BESIDE): "noise.scuffle",
    listening(crew(at=(15, 0), script="force 16 0"), ground=walled("X")):
        "noise.forcing tasks.door_level tests.even_level tests.stat_multiple",
    listening(crew(weapon=FRAG, script="lob 20 0 Frag")): "noise.blast blasts.throw_per_str blasts.lob_steps",
    listening(crew(weapon=FRAG, script="lob 26 0 Frag")): "blasts.throw_metres",
    shots("Pistol", "single Bo", foe(at=(40, 0))): "shooting.most_range_steps",
    shots("Marksman rifle", "aim Bo; aim Bo; aim Bo; single Bo"):
        "shooting.most_aim shooting.scope_aim shooting.point_blank",
    shots(GUN, "aim Bo; burst 5 Bo", roll=10):
        "shooting.shortest_burst shooting.aimed_burst shooting.points_per_hit "
        "recoil.light recoil.burst_multiple recoil.steady",
    shots(GUN | {"calibre": "medium", "suppressor": "basic"}, "double Bo"): "recoil.medium recoil.basic_suppressor",
    shots(GUN | {"calibre": "heavy", "suppressor": "advanced", "tags": ["tripod"]}, "double Bo"):
        "recoil.heavy recoil.advanced_suppressor recoil.mounted",
    at_a_car("Guided missile"): "shooting.guided_range shooting.size_bonus shooting.most_size_bonus",
    at_a_car(ROCKET): "damage.rocket_multiple damage.per_hull_armour",
    at_a_car("Assault rifle", speed=10): "damage.proof_armour shooting.running_speed driving.jolt",
    shots("Pistol", "aim Bo; single Bo", foe(at=(12, 0), **DUMMY)): "shooting.called_shot shooting.telling",
    shots("Pistol", "aim Bo", foe(stats=TOUGH, script="go 14 0")): "shooting.held_aim",
    shots("Pistol", "aim Bo; aim Bo; single Bo", foe(at=(17, 0), script="down"), ground=walled("=")):
        "shooting.gap_seconds",
    shots("Pistol", "wait; aim Bo", foe(at=(17, 0), weapon=SMOKE, stats={"DEX": 3}, script="down; lob 14 0 Smoke"),
          ground=walled("=")): "shooting.glimpse_steps",
    Probe(crew(at=(1, 2), weapon=GUN, script="go 5 0"), foe(at=(5, 2)), ground="....... ....... ....=.."):
        "morale.outflank morale.outflank_steps",
    Probe(crew(at=(1, 2), weapon=GUN, script="go 5 0"), foe(at=(5, 2)), ground="....... ....... ....=..",
          faces={"nerve": 90}):
        "morale.overrun",
    shots("Pistol", "single Bo", foe(at=(6, 0), **DUMMY)): "shooting.close_fire",
    shots("Pistol", "watch 9 0", foe(at=(9, 3), stats=TOUGH, script="go 14 3"), roll=20):
        "shooting.watch_arc",
    Probe(crew(weapon=GUN, script="watch 9 0"), foe(at=(9, 1), script="go 12 1"), foe("Cy", (9, 3), script="go 12 3"),
          roll=90): "shooting.watch_targets",
    shots(GUN | {"damage": "d2"}, "watch 9 0", foe(at=(9, 3), stats=TOUGH, script="go 14 3"), roll=20):
        "shooting.wounds_spoil",
    **{shots(GUN | {"calibre": calibre}, "burst 5 Bo", foe(at=(17, 0), **DUMMY), ground=walled("=")):
        f"cover.{calibre}_wear" for calibre in ("light", "medium", "heavy")},
    shots(FRAG, "lob 5 0 Frag", ground=" ".join([("." * 6 + "%").ljust(70, ".")] * 9), roll=10): "cover.blast_wear",
    Probe(crew(weapon=GUN, script="single Bo"), foe(), foe("Cy", (13, 0)), roll=90):
        "cover.stray_range cover.stray_steps cover.stray_per_round",
    Probe(crew(weapon=GUN, script="burst 10 Bo"), foe(**DUMMY), foe("Cy", (10, 2))):
        "suppression.wide_burst suppression.wide_radius",
    shots(FRAG, "prime 4 0; lob 5 0 Frag", foe(at=(6, 0), **DUMMY), roll=10): "blasts.direct_hit blasts.cook_drift",
    Probe(crew(weapon=GUN | {"damage": "3d10"}, script="single Bo; single Ed"), foe(), foe("Cy", (30, 5)),
          foe("Di", (30, 6)), foe("Ed", (12, 7)), faces={"nerve": 100}): "morale.further_loss",
    Probe(crew(weapon=GUN, script="burst 3 Bo"), crew("Cy", (0, 8), weapon=GUN, script="single Bo"), foe(), roll=90):
        "shooting.pinned_advantage suppression.nerve_per_round suppression.most_nerve_penalty suppression.dive_dazes",
    shots(GUN, "watch 9 0", foe(script="go 14 0"), roll=90): "suppression.flinch_steps",
    shots(GUN, "wait; burst 3 Bo", foe(script="down"), roll=90): "suppression.already_down",
    shots(GUN, "wait; burst 3 Bo", foe(weapon=GUN, script="watch"), roll=90): "suppression.intent_steps",
    shots(GUN, "burst 3 Bo", foe(at=(18, 0)), roll=90, ground=walled("=")): "suppression.dive",
    shots(GUN, "spray 10 10 1", foe()): "suppression.spray_radius suppression.rounds_for_luck suppression.wild_fire",
    shots("Hollow-point pistol", "single Bo"): "damage.slashing",
    shots("Armour-piercing revolver", "single Bo"): "damage.crushing",
    shots("Pistol", "single Bo", foe(armour="Kevlar vest")): "damage.armour_gap",
    shots(GUN | {"tags": ["fire"]}, "single Bo", foe(armour="Bomb suit")): "damage.bomb_suit",
    shots(GUN | {"tags": ["fire"]}, "single Bo", foe(armour="Firefighter's gear")): "damage.proofed_multiple",
    blows(KNIFE, roll=10, faces={"dodge": 100}): "damage.stabbing damage.stabbing_low",
    blows(KNIFE, roll=55, faces={"dodge": 100}): "damage.stabbing_high",
    shots(GUN | {"damage": "d8"}, "single Bo", foe(), faces={"location": 1}): "wounds.last_boxes wounds.limb_multiple",
    shots(GUN | {"damage": "d10"}, "single Bo", foe(at=(30, 0)), roll=20): "wounds.fatal_multiple",
    felled("staunch Bo"): "fallen.bleeding fallen.longest_bleed fallen.shortest_bleed fallen.staunch_steps",
    felled("drag Bo; go 60 1"): "fallen.drag_percent",
    felled("stim Bo"): "fallen.stims fallen.stim_drain",
    Probe(crew(weapon=GUN | {"magazine": 1}, at=(9, 4), script="single Bo"), foe(at=(4, 4), script="go 8 4"), roll=90):
        "morale.panic morale.bolt_margin morale.bolt",
    shots(GUN | {"tags": ["stun"]}, "single Bo", foe(stats=TOUGH)): "wounds.stun_per_real",
    Probe(crew(weapon=GUN | {"damage": "3d10"}, script="single Bo"), foe(), foe("Cy", (10, 5)), faces={"nerve": 100}):
        "morale.shaken_percent morale.surrender_range",
    Probe(crew(at=(0, 3), weapon="SMG", script=BOT), crew("Cy", (0, 6), weapon="SMG", script=BOT),
          foe(at=(17, 3), weapon="SMG"), ground=walled("="), roll=90): "noise.call",
    blows("Bladed hand", faces={"dodge": 100}): "melee.trained_brawler",
    blows(KNIFE, "strike Bo", BO_BESIDE, crew("Cy", (2, 0), script="strike Bo"), roll=10): "melee.further_defence",
    blows(WHIP, "push entangle Bo", foe(at=(1, 0), stats={"STR": 18})):
        "melee.ordinary_strength melee.strength_per_step pushing.least_level pushing.steps pushing.stun",
    blows(KNIFE, "push hard strike Bo", foe(at=(1, 0), **DUMMY), roll=10): "pushing.damage",
    Probe(crew(armour="Powered armour", script="strike Bo"), BO_BESIDE, roll=100): "damage.power_seconds",
    at_a_car(GUN | {"tags": ["slashing"]}): "damage.heavy_armour",
    blows(KNIFE, "hurl 1 Bo", foe(), roll=90): "melee.longest_throw",
    shots(FRAG, "lob 4 3 Frag", roll=95): "blasts.scatter",
    blows(RING, "hurl 1 Bo", foe(at=(4, 0)), roll=70): "melee.return_base melee.return_divisor",
    shots(ROCKET, "push single Bo", roll=90): "blasts.near_miss",
    shots(GUN | {"tags": ["smoke"]}, "single Bo"): "blasts.radius",
    shots(FLASH, "lob 6 0 Flash", roll=10): "blasts.quick_flash",
    Probe(crew(at=(0, 1), weapon="Wall charge", script="breach 1 1"), foe(at=(4, 2)), ground="..... .##.. ....."):
        "blasts.breach_depth",
    Probe(crew(weapon=GUN, script="single Bo", perks="room clearer"), foe(at=(5, 0))): "roles.perks",
    shots(GUN, "single Bo", foe(traits=["shield"])): "roles.shield_steps",
    Probe(crew(weapon=GUN, script="burst 3 Bo"), foe(), foe("Cy", (10, 7), traits=["leader"]), roll=90):
        "roles.leader_range roles.leader_steps",
    Probe(crew(weapon=GUN | {"damage": "3d10"}, script="single Bo"), foe(traits=["leader"]), foe("Cy", (30, 5)),
          foe("Di", (30, 6)), foe("Ed", (12, 7))): "roles.leader_shakes",
    shots(SMOKE, "lob 5 0 Smoke", roll=10): "blasts.smoke_seconds blasts.quick_smoke",
    shots(FLASH | {"damage": "d4"}, "lob 6 0 Flash", foe(at=(7, 0), stats={"SIZ": 30}), faces={"throw": 10}):
        "blasts.reel_steps blasts.dazed_seconds",
    Probe(crew(weapon="Microgun", items=["weapon harness"], script="burst 50 Bo"), foe(**DUMMY), roll=95):
        "rotary.harness_divisor rotary.dazed_seconds",
    Probe(crew(weapon="Microgun", script="burst 50 Bo; reload"), crew("Cy", (0, 2), items=["rotary reload"]),
          foe(**DUMMY), roll=95): "rotary.loading_range tasks.reload_seconds",
    Probe(crew(stats=TOUGH, items=["medkit"], script="wait; aid Ada", **SKILLED),
          foe(at=(30, 0), weapon="Carbine", script="single Ada"), seconds=8):
        "tasks.aid_seconds tasks.aid_die tasks.medkit_steps",
    Probe(crew(at=(15, 0), script="pick 16 0"), FAR, ground=walled("X")): "tasks.pick_seconds tasks.lock_level",
    Probe(crew(at=(8, 3), script="board 1 Other; hotwire"), FAR, vehicle=other_vehicle("sedan", (8, 4))):
        "tasks.hotwire_seconds",
    run("tamper on Bell", node={"device": PANEL}): "tasks.tamper_seconds",
    road("drive 4; drive 0; drive -4"): "driving.acceleration_divisor driving.reverse",
    road("drive 4; wait", speed=10): "driving.braking driving.coasting_loss",
    road("left 14", speed=14, roll=95): "driving.safe_turn_speed driving.turn_penalty driving.skid_loss",
    road("hard left 4", speed=4): "driving.sharp_turn_speed",
    road("lift", model="transport helicopter", speed=4, car={"aloft": True}): "driving.landing_speed",
    road("alight 8 6", speed=10): "driving.boarding_speed crashes.speed_per_bailing_die",
    road("stow Other", model="sport motorcycle", vehicles=[other_vehicle("van", (8, 7), side="crew")]):
        "driving.stowing_range",
    road("scan 30 4", foe(at=(40, 4)), model="attack helicopter", ground=walled("#")):
        "driving.scan_range driving.scan_square",
    road("drive 12", foe(at=(20, 4), **ASLEEP), model="luxury sedan", speed=12, ground=walled("#")):
        "crashes.speed_per_die crashes.die_sides crashes.rider_divisor crashes.cage_armour noise.crash",
    road("drive 12", speed=12, vehicles=[other_vehicle("pickup", (18, 4))]):
        "crashes.ram_per_might crashes.most_ram_steps",
    road("drive 12", speed=12, ground=walled("=")): "crashes.smashing_armour",
    road("drive 12", foe(at=(15, 4)), speed=12, roll=95): "crashes.pedestrian",
    road("wait", foe(at=(30, 4), weapon=GUN | {"damage": "4d10"}, script="single Car"),
         crew("Cy", (8, 7)), roll=10, seconds=12):
        "crashes.fire crashes.fuse_seconds crashes.fuse crashes.explosion crashes.length_per_radius",
    road("wait", foe(at=(30, 4), weapon=GUN | {"damage": "4d10"}, script="single Car"), roll=10,
         model="transport helicopter", car={"aloft": True}, ground=" ".join(["~" * 14 + "." * 56] * 9)):
        "crashes.fall crashes.glide",
    run("jack in Gate; push hack Bo; run firewall bomb", SYSOP, roll=10):
        "net.attack net.edge net.push_cost net.push_damage net.outclass_multiple net.outclass_steps",
    run("jack in Gate; run ward; run firewall bomb", SYSOP): "net.tiers_per_ward net.bomb",
    run("jack in Gate; hack Watchdog; hack Watchdog; hack Watchdog",
        node={"trace": 12, "ice": {"kind": "watchdog", "level": 9}}, roll=80):
        "net.trace_mark net.trace_attack net.trace_bite",
    run("jack in Gate; hack Barrier", node={"trace": 18, "ice": "barrier"}): "net.traced_steps",
    Probe(crew(deck="Level 1 deck", script="jack in Gate"), foe(), node=[
        {"name": "Gate", "links": "Core"}, {"name": "Core", "device": {"kind": "data"}}]): "net.directory",
    run("jack in Gate; use Dispatch", foe(), foe("Cy", (9, 2), arrives=2, on_alarm=True), seconds=20,
        node={"trace": 18, "device": [{"kind": "alarm"}, {"kind": "dispatch"}]}): "net.stall",
    run("jack in Gate; run spike Bo", SYSOP): "net.spike_per_tier",
    run("jack in Gate; run glitch Bo", crew("Cy", (0, 2)), foe(weapon=PISTOL)): "net.metres_per_tier",
    run("jack in Gate; improvise scan 2; improvise scan 1; jack out; rest"):
        "net.specialist net.improvise_divisor net.rest",
    run("jack in Gate; improvise scan 1", software=50): "net.trained",
    run("wait; hijack Wasp", RIGGER, vehicle=WASP): "net.controller_levels net.controller_steps",
    casts("cast bolt 2 Bo; cast blast 2 10 0", roll=20):
        "magic.most_force magic.safe_divisor magic.drain magic.save_divisor magic.range magic.bolt magic.blast",
    casts("cast bolt 2 Bo", level=1): "magic.overcast_multiple",
    casts("cast ward 1 Ada; cast veil 1 Ada"): "magic.willing_steps magic.ward_seconds magic.veil_per_force sight.veil",
    casts("wait; cast heal 1 Ada", other=foe(at=(30, 0), weapon="Carbine", script="single Ada")):
        "magic.heal_per_force",
}  # fmt: skip
"""Each with the keys whose change it shows."""
