"""The drills in the rules of a fight, in the order of the rulebook."""

from game.session.drills import amounts, chances
from game.session.drills.problem import Drill

FIGHTING = (
    Drill("tests", "Tests", "tests", chances.any_test),
    Drill("skills", "Skills", "fighters", chances.skill_figure),
    Drill("move", "Move", "second", amounts.running),
    Drill("cover", "Cover", "cover", amounts.sheltered),
    Drill("shooting", "The chance to hit", "shooting", chances.shot),
    Drill("bursts", "Hits in a burst", "shooting", amounts.burst),
    Drill("recoil", "Recoil", "recoil", chances.kick),
    Drill("nerve", "Nerve under fire", "suppression", chances.under_fire),
    Drill("weapons", "A weapon's die", "gear", amounts.weapon_die),
    Drill("armour", "Damage and armour", "gear", amounts.bullet),
    Drill("wounds", "Stun and boxes", "wounds", amounts.boxes),
    Drill("melee", "A blow's damage", "melee", amounts.blow),
    Drill("ring", "The razor ring", "melee", chances.ring),
    Drill("rotary", "Rotary guns", "heavy", chances.torque),
    Drill("vehicles", "Hits on vehicles", "vehicles", amounts.on_a_hull),
    Drill("decking", "Decking", "decking", chances.hacking),
    Drill("drain", "Drain", "magic", amounts.drain),
)
