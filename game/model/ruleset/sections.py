"""Every rule that a table can change. The values are in `assets/rulesets/`."""

from typing import Annotated

from game.model.base import Data
from game.model.chance import Die
from game.model.ruleset.rule import Dice, addition, core, filler


class TestsRules(Data, frozen=True):
    """Percentile tests."""

    step: Annotated[int, core("The points in one step of bonus or penalty.", 1, 50)]
    stat_multiple: Annotated[int, core("A test of a stat is against this many times the stat.", 1, 10)]
    even_level: Annotated[int, filler("A test against this level has no bonus or penalty.", 0, 10)]
    always_succeeds: Annotated[int, addition("A roll up to this succeeds at any chance; 0 for none.", 0, 50)]
    always_fails: Annotated[int, addition("A roll from this up fails at any chance; 101 for none.", 51, 101)]
    criticals: Annotated[bool, addition("A very low roll is a critical.")]
    critical_divisor: Annotated[int, filler("A critical is a roll up to the chance divided by this.", 2, 100)]
    least_fumble: Annotated[int, filler("The lowest failed roll that can be a fumble.", 51, 100)]
    fumble_divisor: Annotated[int, filler("The lowest fumble rises by 1 for each this much chance.", 1, 100)]


class PushingRules(Data, frozen=True):
    """Pushing a test or a blow."""

    least_level: Annotated[int, core("The experience level from which a fighter can push.", 0, 21)]
    steps: Annotated[int, filler("The steps of bonus that a push gives.", 1, 6)]
    damage: Annotated[int, filler("What a push adds to a blow's damage, in place of that bonus.", 0, 20)]
    stun: Annotated[int, filler("The boxes of stun that a push costs, out of the net.", 1, 10)]


class MovementRules(Data, frozen=True):
    """Going on foot."""

    divisor: Annotated[int, core("Move is DEX + SIZ divided by this, in metres a second.", 1, 12)]
    walk_divisor: Annotated[int, filler("A fighter can still act after its Move divided by this.", 1, 6)]
    cumbersome_divisor: Annotated[int, filler("Cumbersome armour divides Move by this.", 1, 4)]
    rough: Annotated[int, filler("A step on rough ground costs this many times as much.", 1, 4)]
    door: Annotated[int, filler("The metres of Move that working a door costs.", 1, 4)]
    climb: Annotated[int, filler("The metres of Move that climbing an obstacle costs.", 3, 8)]
    crawl: Annotated[int, filler("The metres a second of a fighter who is lying down.", 1, 4)]
    belt_burden: Annotated[int, addition("The percent of Move that a double belt costs.", 0, 75)]


class SightRules(Data, frozen=True):
    """Seeing and noticing. Distances are in metres."""

    dark: Annotated[int, filler("How far an unlit fighter can be seen in the dark.", 1, 100)]
    veil: Annotated[int, filler("How far a veiled fighter can be seen.", 1, 100)]
    spot_steps: Annotated[int, filler("The steps of bonus to Spot someone in sight.", 0, 6)]
    stealth_divisor: Annotated[int, filler("Spot loses the target's Stealth divided by this.", 1, 10)]
    spot_near: Annotated[int, filler("Within this distance, Spot gains a step.", 0, 100)]
    spot_far: Annotated[int, filler("Beyond this distance, Spot loses a step.", 1, 200)]
    contact_seconds: Annotated[int, filler("How long a side keeps a marker for a lost enemy.", 1, 600)]
    witness: Annotated[int, filler("This close, the sight of an intruder or a body frightens a neutral.", 0, 30)]
    searched: Annotated[int, filler("This close to a marker, a fighter sees that it is empty.", 1, 20)]


class NoiseRules(Data, frozen=True):
    """How many metres each sound carries."""

    shot: Annotated[int, filler("How far a shot is heard.", 0, 500)]
    silent: Annotated[int, filler("How far a silent or thrown weapon is heard.", 0, 500)]
    shout: Annotated[int, filler("How far a shout of alarm is heard.", 0, 500)]
    call: Annotated[int, filler("How far a call to the squad is heard.", 0, 500)]
    scuffle: Annotated[int, filler("How far a blow is heard.", 0, 500)]
    forcing: Annotated[int, filler("How far the forcing of a door is heard.", 0, 500)]
    crash: Annotated[int, filler("How far a collision is heard.", 0, 500)]
    blast: Annotated[int, filler("How far an explosion is heard.", 0, 500)]
    error: Annotated[int, filler("A heard position is out by up to this many metres each way.", 0, 10)]


class StealthRules(Data, frozen=True):
    """Guards who are not yet fighting. Distances are in metres, and suspicion is out of 100."""

    cones: Annotated[bool, addition("Guards have cones and suspicion, in place of tests of Spot.")]
    arc: Annotated[int, filler("The degrees that a cone covers.", 30, 180)]
    range: Annotated[int, filler("The length of a guard's cone.", 1, 40)]
    dark_range: Annotated[int, filler("The length of a cone over unlit ground.", 1, 40)]
    footsteps: Annotated[int, filler("How far a guard hears someone run.", 0, 30)]
    glimpse: Annotated[int, filler("The suspicion that being seen or heard starts from.", 0, 100)]
    per_metre: Annotated[int, filler("The further suspicion for each metre inside that distance.", 0, 50)]
    wary: Annotated[int, filler("The suspicion at which a guard comes to look.", 1, 99)]
    ebb: Annotated[int, filler("The suspicion that a calm guard loses in a quiet second.", 0, 100)]
    stroll: Annotated[int, filler("How far a guard walks in a second.", 1, 4)]
    pause: Annotated[int, filler("The seconds that a guard spends at each stop, or on each facing.", 1, 30)]
    foresight: Annotated[int, filler("The seconds of a guard's round that are shown.", 0, 10)]
    doubts: Annotated[int, filler("A guard that is stirred this many times calls a search.", 1, 20)]
    bodies: Annotated[int, filler("Finding this many bodies wakes a guard.", 1, 20)]
    search_seconds: Annotated[int, filler("How long a search lasts, or a run for the alarm.", 1, 120)]
    settle_seconds: Annotated[int, filler("The least time that a side stays suspicious or searching.", 1, 120)]
    radio_seconds: Annotated[int, filler("How long it takes to raise the alarm by radio.", 1, 30)]
    alarm_run: Annotated[int, filler("A woken guard runs to an alarm this near, and does not radio.", 0, 100)]
    toss: Annotated[int, filler("How far a coin can be tossed.", 1, 40)]
    lure: Annotated[int, filler("How far a coin is heard.", 1, 40)]
    spot_per_metre: Annotated[int, filler("A fighter senses what is hidden to a metre for this much Spot.", 1, 50)]


class ShootingRules(Data, frozen=True):
    """The chance of a shot, and its hits."""

    point_blank: Annotated[int, filler("Within this many metres, a shot gains a step.", 1, 20)]
    most_range_steps: Annotated[int, filler("The most steps that range can cost.", 0, 10)]
    guided_range: Annotated[int, filler("From this many metres, a guided weapon gains a step.", 1, 200)]
    most_aim: Annotated[int, filler("The most seconds of aim that count, at a step each.", 1, 5)]
    scope_aim: Annotated[int, filler("The further seconds of aim that a scope allows.", 0, 5)]
    shortest_burst: Annotated[int, core("The fewest rounds in a burst.", 2, 10)]
    aimed_burst: Annotated[int, filler("The longest burst that has the good of aiming.", 2, 20)]
    points_per_hit: Annotated[int, filler("A burst hits again for each this many points to spare.", 10, 100)]
    running_speed: Annotated[int, filler("Above this speed, a vehicle is as hard to hit as a runner.", 0, 50)]
    size_bonus: Annotated[int, filler("The bonus to hit a machine, for each point of its Size.", 0, 15)]
    most_size_bonus: Annotated[int, filler("The most bonus that a target's Size can give.", 0, 100)]
    called_shot: Annotated[bool, addition("An aimed single goes to the chest, or over cover to the head.")]
    held_aim: Annotated[bool, addition("An aim can be held on cover; it fires if its target rises, steps or throws.")]
    glimpse_steps: Annotated[int, addition("The steps off the shot that a throw from behind cover draws.", 0, 6)]
    gap_seconds: Annotated[int, addition("The seconds of aim that find one who is down behind cover; 0, never.", 0, 5)]
    close_fire: Annotated[int, addition("The metres within which a shot at one with no cover tells.", 0, 50)]
    telling: Annotated[int, addition("The damage that a called shot or close fire adds; 0 for none.", 0, 20)]
    watch_targets: Annotated[int, addition("How many enemies one watch may fire at, once each.", 1, 6)]
    watch_arc: Annotated[int, addition("The degrees that a watch covers; 360 for all round.", 10, 360)]
    wounds_spoil: Annotated[bool, addition("A wound spoils what a fighter has set up, and ends its turn.")]
    pinned_advantage: Annotated[bool, addition("A shot at a pinned fighter has advantage.")]
    jam_roll: Annotated[int, addition("A gun jams on a roll from this up; 101 for never.", 51, 101)]


class CoverRules(Data, frozen=True):
    """Cover that wears away, and rounds that go on."""

    light_wear: Annotated[int, addition("The chance, for each light round of a burst, that cover gives way.", 0, 50)]
    medium_wear: Annotated[int, addition("The same for each medium round.", 0, 50)]
    heavy_wear: Annotated[int, addition("The same for each heavy round.", 0, 50)]
    blast_wear: Annotated[int, addition("A blast lowers the cover within this many metres; 0 for none.", 0, 10)]
    stray_range: Annotated[int, addition("The metres that a round goes on past its mark; 0 for none.", 0, 50)]
    stray_steps: Annotated[int, filler("The steps of bonus to Luck against stray rounds.", 0, 6)]
    stray_per_round: Annotated[int, filler("What each stray round takes off that Luck.", 0, 20)]


class RecoilRules(Data, frozen=True):
    """Recoil, and the control that is set against it."""

    light: Annotated[int, core("The recoil of a shot of light calibre.", 0, 100)]
    medium: Annotated[int, core("The recoil of a shot of medium calibre.", 0, 100)]
    heavy: Annotated[int, core("The recoil of a shot of heavy calibre or 12-gauge.", 0, 100)]
    burst_multiple: Annotated[int, core("A burst adds the recoil of this many shots.", 1, 10)]
    steady: Annotated[int, core("The control from two hands, a stock, a long arm or a brace.", 0, 50)]
    mounted: Annotated[int, core("The control from a tripod or a vehicle's mount.", 0, 50)]
    basic_suppressor: Annotated[int, core("The control from a basic recoil suppressor.", 0, 50)]
    advanced_suppressor: Annotated[int, core("The control from an advanced recoil suppressor.", 0, 50)]


class SuppressionRules(Data, frozen=True):
    """Being under a burst or a spray."""

    nerve_per_round: Annotated[int, addition("What each round fired takes off Nerve; 0 for nothing.", 0, 20)]
    most_nerve_penalty: Annotated[int, filler("The most that rounds fired can take off Nerve.", 0, 100)]
    intent_steps: Annotated[int, addition("The steps of bonus to that test for one who is aiming or on watch.", 0, 4)]
    flinch_steps: Annotated[int, addition("Further steps off Nerve under a watch in the open; 0 for no test.", 0, 4)]
    already_down: Annotated[bool, addition("One who is already down tests Nerve a step lower.")]
    dive: Annotated[int, filler("The most metres that a fighter dives for cover.", 0, 6)]
    dive_dazes: Annotated[bool, addition("One who dives is dazed until its next free turn is over.")]
    wide_burst: Annotated[int, filler("The fewest rounds of a long burst, which pins a wider zone.", 2, 50)]
    wide_radius: Annotated[int, addition("A long burst pins all within this many metres of its mark.", 0, 6)]
    spray_radius: Annotated[int, filler("How many cells a spray spreads each way.", 0, 4)]
    rounds_for_luck: Annotated[int, filler("The fewest rounds of a spray that force Luck tests.", 3, 50)]
    wild_fire: Annotated[bool, addition("The shooter's recoil adds to the Nerve and Luck of those under its fire.")]


class DamageRules(Data, frozen=True):
    """What a hit does, and what stops it."""

    slashing: Annotated[int, core("What slashing gains on light material, and loses on heavy.", 0, 5)]
    crushing: Annotated[int, core("What crushing loses on light material, and gets through heavy.", 0, 5)]
    stabbing: Annotated[int, filler("What stabbing gains on a low roll, and loses on a high one.", 0, 5)]
    stabbing_low: Annotated[int, filler("A stab is deep on a roll up to this.", 0, 50)]
    stabbing_high: Annotated[int, filler("A stab is shallow on a roll from this up.", 51, 101)]
    armour_gap: Annotated[int, core("An armour die that shows up to this counts as 0.", 0, 12)]
    bomb_suit: Annotated[Die, core("A bomb suit's dice against blast and fire.", 1, 3)]
    proofed_multiple: Annotated[int, filler("Armour has this many dice against what it is proofed for.", 1, 3)]
    rocket_multiple: Annotated[int, filler("A rocket's dice count this many times against vehicles.", 1, 4)]
    per_hull_armour: Annotated[int, filler("The points that each of a machine's Armour stops.", 0, 10)]
    heavy_armour: Annotated[int, core("From this Armour, a machine counts as a heavy material.", 1, 20)]
    power_seconds: Annotated[int, filler("For how long powered armour loses its power.", 1, 60)]
    proof_armour: Annotated[int, filler("From this Armour, no small arm harms a machine.", 1, 20)]


class WoundsRules(Data, frozen=True):
    """What marked boxes do."""

    last_boxes: Annotated[int, filler("A hurt fighter with no more boxes left than this is out.", 0, 5)]
    stun_per_real: Annotated[int, core("One point of stun in this many is marked real.", 1, 100)]
    limb_multiple: Annotated[int, filler("A limb takes at most this many times its boxes.", 1, 4)]
    fatal_multiple: Annotated[int, filler("This many times the boxes of head or trunk kills.", 1, 4)]


class FallenRules(Data, frozen=True):
    """Those who are out."""

    bleeding: Annotated[bool, addition("One who is put out by real wounds bleeds to death unless staunched.")]
    longest_bleed: Annotated[int, filler("The seconds that it has with the least of wounds.", 1, 120)]
    shortest_bleed: Annotated[int, filler("The seconds that it has with its whole total crossed.", 1, 120)]
    staunch_steps: Annotated[int, filler("The steps of bonus to first aid, to staunch.", 0, 6)]
    drag_percent: Annotated[int, addition("The percent of Move left when dragging one's match; 0 for never.", 0, 100)]
    stims: Annotated[bool, addition("A stim gets one who is out, pinned or dazed back into the fight.")]
    stim_drain: Annotated[int, filler("The DEX and the POW that a stim drains.", 0, 10)]


class MoraleRules(Data, frozen=True):
    """When a side breaks."""

    shaken_percent: Annotated[int, filler("A side tests Nerve once this percent of it is gone.", 1, 100)]
    further_loss: Annotated[int, addition("What each loss beyond that takes off the test to stay.", 0, 50)]
    surrender_range: Annotated[int, filler("One who breaks surrenders to an enemy within this range.", 0, 100)]
    panic: Annotated[bool, core("One who is rushed with an empty or jammed gun tests Nerve.")]
    outflank: Annotated[int, addition("The metres within which one whose cover is turned tests Nerve too.", 0, 50)]
    outflank_steps: Annotated[int, addition("The steps of penalty to that test; twice if pinned or dazed.", 0, 4)]
    bolt_margin: Annotated[int, filler("Failing either test by this much, it bolts.", 1, 100)]
    bolt: Annotated[int, filler("How many metres it bolts.", 0, 10)]
    overrun: Annotated[bool, addition("One who is outflanked breaks instead of bolting, if its side can break.")]


class RolesRules(Data, frozen=True):
    """Tall shields and leaders."""

    shield_steps: Annotated[int, addition("The steps that a tall shield is worth from the front; 0 for none.", 0, 6)]
    perks: Annotated[bool, addition("Whether perks, quirks and bonds take effect.")]
    leader_range: Annotated[int, addition("The metres within which a leader is heeded; 0 for none.", 0, 100)]
    leader_steps: Annotated[int, filler("The steps of Nerve that a leader gives.", 0, 6)]
    leader_shakes: Annotated[bool, addition("When a leader is put out, its side tests Nerve at once.")]


class MeleeRules(Data, frozen=True):
    """Blows and thrown weapons."""

    trained_brawler: Annotated[int, filler("The Melee from which a punching weapon has its edge.", 0, 200)]
    further_defence: Annotated[int, filler("What each defence costs the next in the same second.", 0, 100)]
    ordinary_strength: Annotated[int, filler("Above this STR, it takes a push to entangle someone.", 1, 30)]
    strength_per_step: Annotated[int, filler("Entangling loses a step for each this much STR above that.", 1, 30)]
    longest_throw: Annotated[int, filler("How many times its range a weapon can be thrown.", 1, 10)]
    return_base: Annotated[int, core("A razor ring's narrow miss is worked from this, less the chance.", 0, 200)]
    return_divisor: Annotated[int, core("What that is divided by, to give the widest narrow miss.", 1, 20)]


class BlastsRules(Data, frozen=True):
    """Explosions and grenades."""

    radius: Annotated[int, filler("The metres reached by a small wreck's blast, or a shell's smoke.", 1, 10)]
    near_miss: Annotated[int, core("What a pushed explosive does on a miss, before Size.", 0, 10)]
    throw_per_str: Annotated[int, filler("The metres that a grenade goes for each point of STR.", 1, 10)]
    throw_metres: Annotated[int, addition("The metres that a grenade goes besides.", 0, 20)]
    lob_steps: Annotated[int, filler("The steps of bonus for throwing a grenade at a place.", 0, 6)]
    scatter: Annotated[Die, filler("How many metres a missed throw rolls.", 1, 1)]
    direct_hit: Annotated[int, addition("The damage that a grenade adds in or beside its own cell.", 0, 20)]
    cook_drift: Annotated[int, filler("How far from its declared mark a cooked grenade can be thrown.", 0, 60)]
    quick_smoke: Annotated[bool, addition("Smoke billows as it lands, and costs a metre in place of an action.")]
    quick_flash: Annotated[bool, addition("A stun grenade goes off as it lands.")]
    breach_depth: Annotated[int, addition("The cells of wall that a wall charge opens; 0 for none.", 0, 5)]
    smoke_seconds: Annotated[int, filler("How long smoke lasts.", 1, 120)]
    reel_steps: Annotated[int, filler("The steps off the CON test against a dazing hit.", 0, 6)]
    dazed_seconds: Annotated[int, filler("How long a dazing hit dazes.", 0, 30)]


class RotaryRules(Data, frozen=True):
    """Rotary guns."""

    loading_range: Annotated[int, core("How many metres from the gun its loader can be.", 0, 30)]
    harness_divisor: Annotated[int, core("A harness divides the level of the STR test by this.", 1, 10)]
    dazed_seconds: Annotated[int, core("How long a failed STR test dazes the gunner.", 0, 10)]


class TasksRules(Data, frozen=True):
    """Work with the hands."""

    reload_seconds: Annotated[int, filler("How long a reload takes.", 1, 30)]
    aid_seconds: Annotated[int, filler("How long first aid takes.", 1, 30)]
    aid_die: Annotated[Die, filler("The boxes that first aid clears.", 1, 4)]
    medkit_steps: Annotated[int, filler("The steps of bonus that a medkit gives.", 0, 6)]
    pick_seconds: Annotated[int, filler("How long picking a lock takes.", 1, 30)]
    lock_level: Annotated[int, filler("The level of a lock, against Larceny.", 0, 10)]
    door_level: Annotated[int, filler("The level of a locked door, against STR.", 0, 10)]
    phone_seconds: Annotated[int, filler("How long a frightened neutral takes to raise the alarm.", 1, 30)]
    hotwire_seconds: Annotated[int, filler("How long hot-wiring takes.", 1, 30)]
    tamper_seconds: Annotated[int, filler("How long tampering with a panel takes.", 1, 30)]


class DrivingRules(Data, frozen=True):
    """Driving. Speeds are in metres a second."""

    acceleration_divisor: Annotated[int, filler("A vehicle gains its Speed divided by this each second.", 1, 12)]
    braking: Annotated[int, filler("The most speed that a driver can shed in a second.", 3, 30)]
    reverse: Annotated[int, filler("The top speed backwards.", 1, 10)]
    coasting_loss: Annotated[int, filler("The speed lost each second with no one driving.", 1, 30)]
    skid_loss: Annotated[int, filler("The speed lost in a skid.", 0, 30)]
    sharp_turn_speed: Annotated[int, filler("The top speed for turning a right angle.", 1, 30)]
    safe_turn_speed: Annotated[int, filler("The top speed for turning with no test.", 1, 60)]
    turn_penalty: Annotated[int, filler("What each metre a second above that takes off the test.", 0, 20)]
    jolt: Annotated[int, filler("A hit of this many points makes a driver hold the road.", 1, 100)]
    landing_speed: Annotated[int, filler("The top speed for landing.", 0, 30)]
    boarding_speed: Annotated[int, filler("The top speed for boarding, or for getting out unhurt.", 0, 30)]
    stowing_range: Annotated[int, filler("How many metres from its carrier a vehicle can be stowed.", 1, 10)]
    scan_range: Annotated[int, core("How many metres away a scanner can look.", 1, 500)]
    scan_square: Annotated[int, core("The side of a scanned square, in metres.", 4, 100)]


class CrashesRules(Data, frozen=True):
    """Collisions, falls and wrecks."""

    speed_per_die: Annotated[int, filler("A collision does a die for each this much closing speed.", 2, 30)]
    speed_per_bailing_die: Annotated[int, filler("Jumping out does a die for each this much speed.", 2, 30)]
    die_sides: Annotated[int, filler("The sides of those dice.", 2, 12)]
    rider_divisor: Annotated[int, filler("Each rider takes the vehicle's damage divided by this.", 1, 10)]
    ram_per_might: Annotated[int, filler("What each point more of Might adds to a ramming test.", 0, 10)]
    most_ram_steps: Annotated[int, filler("The most steps that Might can add to that test, or take.", 0, 6)]
    cage_armour: Annotated[int, core("The Armour that a crash cage adds in a collision.", 0, 5)]
    smashing_armour: Annotated[int, filler("From this Armour, a vehicle ploughs through any obstacle.", 1, 20)]
    pedestrian: Annotated[Die, filler("What striking someone costs the vehicle.", 1, 6)]
    fire: Annotated[Die, filler("What a burning wreck does each second to those in it.", 1, 6)]
    fuse_seconds: Annotated[int, filler("The seconds for which a wreck is sure to burn.", 0, 60)]
    fuse: Annotated[Die, filler("The further seconds before it explodes.", 1, 6)]
    explosion: Annotated[Die, filler("What an exploding wreck does.", 1, 6)]
    length_per_radius: Annotated[int, filler("Its blast is a metre wider for each this much length.", 1, 20)]
    fall: Annotated[Die, filler("What a falling aircraft does to those aboard.", 1, 6)]
    glide: Annotated[int, filler("How many metres a wrecked aircraft can stray to find ground.", 0, 30)]


class NetRules(Data, frozen=True):
    """Decking and rigging."""

    attack: Annotated[Die, filler("What an attack in the net does.", 1, 1)]
    rest: Annotated[Die, filler("The Intellect that a rest gives back.", 1, 4)]
    edge: Annotated[int, filler("What a decker's Edge takes off each cost.", 0, 3)]
    push_cost: Annotated[int, filler("The Intellect that a push costs, before Edge.", 1, 10)]
    push_damage: Annotated[int, filler("What a push adds to an attack's damage.", 0, 20)]
    outclass_multiple: Annotated[int, core("A deck this many times another's level outclasses it.", 2, 10)]
    outclass_steps: Annotated[int, core("The steps of bonus against an outclassed deck.", 1, 6)]
    trained: Annotated[int, filler("The Software from which tier 1 can be improvised.", 0, 200)]
    specialist: Annotated[int, filler("The Software from which tier 2 can be improvised.", 0, 200)]
    improvise_divisor: Annotated[int, filler("Improvise divided by this offsets its penalty.", 1, 20)]
    spike_per_tier: Annotated[int, filler("What each tier of Spike adds to its damage.", 0, 10)]
    tiers_per_ward: Annotated[int, filler("The tiers of Ward that give a point of armour.", 1, 6)]
    metres_per_tier: Annotated[int, filler("How far each tier of a program reaches on the map.", 1, 100)]
    bomb: Annotated[Die, filler("What a firewall bomb does.", 1, 6)]
    directory: Annotated[bool, addition("Jacking in shows every node, link and device, but no ICE.")]
    trace_mark: Annotated[int, addition("The trace from each of its three marks to the next; 0 for no trace.", 0, 30)]
    trace_attack: Annotated[int, filler("What an attack in the net adds to the trace.", 0, 30)]
    trace_bite: Annotated[int, filler("What a watchdog's hit adds to the trace.", 0, 90)]
    traced_steps: Annotated[int, filler("The steps off a traced decker's tests in the net.", 0, 6)]
    stall: Annotated[int, filler("The seconds by which a taken dispatch delays reinforcements.", 0, 600)]
    controller_levels: Annotated[int, core("The levels that a drone controller gains for rigging.", 0, 10)]
    controller_steps: Annotated[int, core("The steps off a rigger's defence on a controller.", 0, 6)]


class MagicRules(Data, frozen=True):
    """Spells and drain. A list has dice for each force from 1 to 5."""

    most_force: Annotated[int, core("The highest force of any spell.", 1, 5)]
    safe_divisor: Annotated[int, core("Safe force is the caster's level divided by this.", 1, 6)]
    overcast_multiple: Annotated[int, core("A caster can reach this many times its safe force.", 1, 5)]
    drain: Annotated[Dice, core("The drain of a spell.", 1, 1)]
    save_divisor: Annotated[int, core("A save divides drain by this.", 1, 10)]
    range: Annotated[int, filler("How many metres a spell reaches.", 2, 120)]
    willing_steps: Annotated[int, filler("The steps of bonus for a spell on a friend.", 0, 6)]
    bolt: Annotated[Dice, filler("What a bolt does.", 1, 6)]
    blast: Annotated[Dice, filler("What a blast does.", 1, 6)]
    ward_seconds: Annotated[int, filler("How long a ward lasts.", 1, 120)]
    heal_per_force: Annotated[int, filler("The boxes that each point of force heals.", 1, 10)]
    veil_per_force: Annotated[int, filler("The seconds of veil for each point of force.", 1, 30)]


class Ruleset(Data, frozen=True, cache_hash=True):
    base: str
    """The name of the shipped ruleset from which it starts."""
    tests: TestsRules
    pushing: PushingRules
    movement: MovementRules
    sight: SightRules
    noise: NoiseRules
    stealth: StealthRules
    shooting: ShootingRules
    cover: CoverRules
    recoil: RecoilRules
    suppression: SuppressionRules
    damage: DamageRules
    wounds: WoundsRules
    fallen: FallenRules
    morale: MoraleRules
    roles: RolesRules
    melee: MeleeRules
    blasts: BlastsRules
    rotary: RotaryRules
    tasks: TasksRules
    driving: DrivingRules
    crashes: CrashesRules
    net: NetRules
    magic: MagicRules
