"""What a commander can tell the fighter whose turn it is.

Each subject defines its own orders. They are gathered here, so that any of them can be imported from this one module.
"""

from game.model.base import Data
from game.model.base import Order as Order
from game.model.components import Intent
from game.model.core.orders import *
from game.model.gunfire.orders import *
from game.model.jobs.orders import *
from game.model.magic.orders import *
from game.model.melee.orders import *
from game.model.net.orders import *
from game.model.space.orders import *
from game.model.stealth.orders import *
from game.model.vehicles.orders import *

AnyOrder = (
    CoreOrder | GunfireOrder | JobOrder | MagicOrder | MeleeOrder | NetOrder | SpaceOrder | StealthOrder
    | VehicleOrder
)  # fmt: skip


class Decision(Data, frozen=True):
    """An order, with a bot's reason for it and its note for next time."""

    order: AnyOrder
    why: str = ""
    plan: Intent | None = None
