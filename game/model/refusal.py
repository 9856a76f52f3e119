"""Why an order cannot be carried out. Players, bots and scripts all meet the same reasons."""

from enum import StrEnum


class Refusal(StrEnum):
    PINNED = "pinned: can only crawl, reload or give first aid"
    FLEEING = "too shaken to do anything but run"
    UNAWARE = "has not noticed anything amiss"
    RAN = "moved more than a walk this second"
    MOVED = "takes a whole turn, and this one has been used to move"
    NO_MOVE = "no Move left this second"
    NO_WAY = "there is no way there"
    BLOCKED = "the way is blocked"
    OCCUPIED = "someone is standing there"
    LOCKED = "the door is locked"
    NOT_LOCKED = "no locked door within reach"
    NO_DOOR = "no door within reach"
    ALREADY_DOWN = "already down"
    ALREADY_UP = "already up"
    CRIPPLED = "too badly hurt to stand"
    NO_GUN = "no gun in hand"
    NO_WEAPON = "no other weapon to take up"
    EMPTY = "the gun is empty"
    FEW_ROUNDS = "not enough rounds in the gun"
    JAMMED = "the gun is jammed"
    NOT_JAMMED = "the gun is not jammed"
    FULL = "the gun is full"
    NO_SPARE = "no spare ammunition"
    NOT_AUTO = "the gun is not automatic"
    BURST_SIZE = "the gun cannot fire a burst of that length"
    ONE_HANDED = "a burst from this gun needs two hands"
    ONE_SHOT = "the gun fires once a second"
    NO_TARGET = "no such enemy in sight"
    NO_LINE = "no line of fire from here"
    TOO_FAR = "out of range"
    TOO_NEAR = "too close"
    NO_PATIENT = "no wounded friend within reach"
    NO_WOUND = "no wound left to treat"


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.value)
        self.refusal = refusal
