"""The orders for vehicles: when each may be given, and how a script writes it."""

from game.model import orders as o
from game.rules.ordering import HANDS, Cost, OrderRule, OrderRules, verb
from game.rules.vehicles import driving, riding

RULES: OrderRules = {
    o.Drive: OrderRule(Cost.ACTION, driving.check_drive, pinned=True, mind=HANDS),
    o.Lift: OrderRule(Cost.ACTION, driving.check_lift, pinned=True, mind=HANDS),
    o.Board: OrderRule(Cost.ACTION, riding.check_board),
    o.Alight: OrderRule(Cost.ACTION, riding.check_alight, pinned=True),
    o.Hotwire: OrderRule(Cost.TURN, riding.check_hotwire, seconds=lambda scene, *_: scene.rules.tasks.hotwire_seconds),
    o.Man: OrderRule(Cost.MOVEMENT, riding.check_man, mind=HANDS),
    o.Launch: OrderRule(Cost.ACTION, riding.check_launch),
    o.Stow: OrderRule(Cost.ACTION, riding.check_stow, mind=HANDS),
    o.Scan: OrderRule(Cost.ACTION, riding.check_scan, mind=HANDS),
}

VERBS = {
    "drive": verb("SPEED", o.Drive),
    "left": verb("SPEED", lambda speed: o.Drive(speed, -1)),
    "right": verb("SPEED", lambda speed: o.Drive(speed, 1)),
    "hard left": verb("SPEED", lambda speed: o.Drive(speed, -2)),
    "hard right": verb("SPEED", lambda speed: o.Drive(speed, 2)),
    "lift": verb("", o.Lift),
    "board": verb("SEAT NAME", lambda seat, vehicle: o.Board(vehicle, seat - 1)),
    "alight": verb("X Y", o.Alight),
    "hotwire": verb("", o.Hotwire),
    "man": verb("GUN", lambda gun: o.Man(gun - 1 if gun else None)),
    "launch": verb("", o.Launch),
    "stow": verb("NAME", o.Stow),
    "scan": verb("X Y", o.Scan),
}
