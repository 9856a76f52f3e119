"""The base of all stored data."""

from typing import TYPE_CHECKING

import msgspec

# mypy checks the fields given to the dataclass function, on structs too, and not those given to msgspec's.
if TYPE_CHECKING:
    from dataclasses import replace as replace
else:
    from msgspec.structs import replace as replace


class Data(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable, and saved without the fields that hold their defaults.

    A new field therefore needs a default, and a default may never change: old saves rely on it.
    """


class Component(Data, frozen=True, tag=str.lower, tag_field="is"):
    """A part of an entity. Its tag is the name of its table in a scene."""


class Order(Data, frozen=True, tag=str.lower, tag_field="do"):
    """Something that a fighter is told to do. Saves hold its class's name as its tag, so that name never changes."""
