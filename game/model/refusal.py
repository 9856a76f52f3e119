"""Why an order cannot be carried out. Players, bots and scripts all meet the same reasons."""

from enum import StrEnum


class AnyRefusal(StrEnum):
    """The type of every reason. Each subject lists its own in a subclass, beside its orders."""


class Refusal(AnyRefusal):
    """The reasons that several subjects give, or that plans and screens give too."""

    PINNED = "pinned: can only crawl, reload or give first aid"
    FLEEING = "too shaken to do anything but run"
    UNAWARE = "has not noticed anything amiss"
    RAN = "moved more than a walk this second"
    MOVED = "takes a whole turn, and this one has been used to move"
    NO_MOVE = "no Move left this second"
    NO_WAY = "there is no way there"
    NO_DOOR = "no door within reach"
    ALREADY_DOWN = "already down"
    LYING_DOWN = "not while lying down"
    ALREADY_UP = "already up"
    CRIPPLED = "too badly hurt to stand"
    NO_GUN = "no gun in hand"
    NO_WEAPON = "no other weapon to take up"
    EMPTY = "the gun is empty"
    JAMMED = "the gun is jammed"
    FULL = "the gun is full"
    NO_TARGET = "no such enemy in sight"
    NO_LINE = "no line of fire from here"
    TOO_FAR = "out of range"
    NO_SINGLE = "the gun fires only whole bursts"
    NO_WALL = "a charge goes on a wall or shut door to the north, south, east or west"
    NO_GRENADE = "no grenade to throw"
    IN_HULL = "shut inside an armoured hull"
    ABOARD = "not from inside a vehicle"
    NO_KEYS = "no keys: it must be hot-wired"
    WRECKED = "the vehicle is a wreck"
    ALOFT = "not while in the air or under water"
    SEAT_TAKEN = "that seat is taken"
    HOSTILE = "the enemy is aboard"
    ABSENT = "the body can do nothing while the mind is away"
    OFFLINE = "not jacked in"
    NO_ENTRY = "no way into the net there"
    NO_LINK = "no link leads there"
    NO_USE = "it would change nothing"
    NOT_ADJACENT = "not within arm's reach"
    NO_PATIENT = "no wounded friend within reach"
    NOT_IN_RULES = "these rules do not allow it"
    NO_WOUND = "no wound left to treat"


class Refused(Exception):
    def __init__(self, refusal: AnyRefusal) -> None:
        super().__init__(refusal.value)
        self.refusal = refusal
