"""What the exports are made with: templates, colours, and a font that has every symbol of the map."""

from base64 import b64encode
from functools import cache
from importlib.resources import files
from typing import Literal

from jinja2 import Environment, FunctionLoader, StrictUndefined

from game.model.ruleset import prose
from game.ui.toolkit.palette import palettes

Weight = Literal["regular", "bold"]
PALETTE = palettes()["night"]


def font_file(weight: Weight) -> bytes:
    return files("game.assets").joinpath("fonts", f"{weight}.woff").read_bytes()


@cache
def _environment() -> Environment:
    """Every value is escaped, so whatever a user has typed stays text."""
    environment = Environment(
        loader=FunctionLoader(lambda name: files("game.assets").joinpath("pages", name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= prose.FILTERS
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals["font"] = lambda weight: b64encode(font_file(weight)).decode()
    return environment


def rendered(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)
