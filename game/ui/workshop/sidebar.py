"""What the map editor shows round its map: tools, terrain, what is at the cursor, and the mistakes."""

from game.content.document import Document, Thing
from game.content.entry import printable
from game.explain.describe import terrain_note
from game.explain.text import Row, Span, count, row
from game.model.components import Body, Identity
from game.model.ruleset import Ruleset
from game.model.terrain import TERRAINS
from game.ui.map.tiles import LOOKS, Look
from game.ui.toolkit import layout
from game.ui.workshop.easel import FILL, PLACE, SELECT, Easel

TOOLS = {SELECT: "s", "brush": "p", "line": "i", "room": "r", "block": "x", FILL: "f"}
ADD = "Add a fighter, vehicle, device, light, sign or objective"
SCENARIO = "The scenario: title, briefing, size, time, rules"
LIST = "List everything, with the nodes of the net"
SAMPLE = "Paint with the terrain at the cursor"

_BUILT = {"#": Look("", "━━", "wall", "masonry"), "|": Look("", "┄┄", "glass", "masonry")}
_HELP = {
    "Painting": (
        "Type a terrain's character, or click it, and drag on the map. By key, Enter puts the tool down, the arrows "
        "draw, and Enter lifts it. Shift goes five cells at a step. A room is a rectangle's outline, and a block is "
        "solid. The right button, or v, takes up the terrain at the cursor."
    ),
    "Things": (
        "a adds a fighter, vehicle, device, light, sign or objective, as often as you click, until Esc. With the "
        "select tool, drag a thing to move it and click it to edit it; by key, Enter picks it up and puts it down. d "
        "deletes, c copies, and w turns a vehicle. A fighter put on a vehicle takes a seat. A device goes into the "
        "last node of the net, and its form leads to that node. t lists everything."
    ),
    "Trying it": (
        "Mistakes show under the map as you go, and as × on it: m or a click goes to one. B has bots fight the map, "
        "and P plays it and comes back here."
    ),
    "Saving": (
        "S saves ordinary scenario TOML among your scenarios. Until then every change is kept as a draft, which the "
        "workshop offers again. Space lists all that can be done."
    ),
}


def help_rows(width: int) -> list[Row]:
    return [
        line for title, text in _HELP.items() for line in (layout.heading(title, width), *layout.prose(text, width))
    ]


def summary(thing: Thing) -> str:
    stated = (thing.table.get(key) for key in ("side", "type", "kind"))
    words = [thing.kind.replace("-", " "), *(str(word) for word in stated if word and word != thing.name)]
    if thing.kind == "device":
        words.append(f"in {thing.holder.get('name', 'a node')}")
    return printable(", ".join(words))


def _grid(cells: list[Row], across: int, width: int) -> list[Row]:
    fitted = [layout.spread(cell, [], width // across) for cell in cells]
    return [
        [span for cell in fitted[start : start + across] for span in cell] for start in range(0, len(fitted), across)
    ]


def _button(key: str, word: str, action: str, *, chosen: bool = False) -> Row:
    tones = ("ground bold on friend",) * 2 if chosen else ("accent bold", "")
    return [Span(f" {key}", tones[0], action), Span(f" {word} ", tones[1], action)]


def _swatch(char: str, *, chosen: bool, named: bool) -> Row:
    look = _BUILT.get(char) or LOOKS[char]
    key = Span(f" {char} ", "ground bold on friend" if chosen else "accent bold")
    name = Span(
        f" {TERRAINS[char].name.removesuffix(' cover') if 'flimsy' in TERRAINS[char].name else TERRAINS[char].name}"
        * named,
        "bold" if chosen else "dim",
    )
    return layout.clickable([key, Span(look.wide, f"{look.ink} on {look.paper or 'floor'}"), name], f"terrain:{char}")


def _hint(easel: Easel) -> str:
    if easel.stroke:
        (left, top), (right, bottom) = easel.stroke[0], easel.cursor
        return f"{abs(right - left) + 1} x {abs(bottom - top) + 1}. Enter finishes, and Esc drops it."
    if easel.stamp:
        how = "Drag out" if easel.stamp.takes == "area" else "Click, or Enter, to place"
        return f"{how}: {Thing(easel.stamp.kind, easel.stamp.table, {}).name}." + " w turns it." * (
            easel.stamp.kind == "vehicle"
        )
    if easel.tool == SELECT:
        return "Drag a thing to move it, or click it to edit."
    return "Click a patch to fill it." if easel.tool == FILL else "Drag, or Enter and the arrows."


def side_rows(rules: Ruleset, easel: Easel, width: int, height: int) -> list[Row]:
    roomy, painting = height >= 30 and width >= 34, easel.tool not in (SELECT, PLACE)
    buttons = [_button(key, tool, f"Tool: {tool}", chosen=tool == easel.tool) for tool, key in TOOLS.items()]
    buttons += [
        _button("a", "add", ADD, chosen=easel.tool == PLACE),
        _button("t", "list", LIST),
        _button("O", "setup", SCENARIO),
    ]
    swatches = [_swatch(char, chosen=painting and char == easel.terrain, named=roomy) for char in TERRAINS]
    here = easel.document.ground[easel.cursor]
    rows = [
        layout.heading("Tools", width),
        *_grid(buttons, 3, width + 1),
        *[*layout.prose(_hint(easel), width, "dim"), []][:2],
        *[[]] * roomy,
        layout.heading("Terrain", width, row(Span(TERRAINS[easel.terrain].name, "friend" if painting else "dim"))),
        *_grid(swatches, 2 if roomy else 5, width + 1),
        [],
        layout.heading("Here", width, row(here.name)),
    ]
    for thing in easel.under:
        rows.append(layout.clip(row(Span(thing.name, "bold"), Span(f"  {summary(thing)}", "dim")), width))
    return rows + layout.prose(terrain_note(rules, here), width, "dim")


def mistake_rows(document: Document, message: str, width: int, height: int) -> list[Row]:
    rows = [layout.clip(row(Span(message, "accent")), width)] if message else []
    if setup := document.setup:
        sides = [recruit.part(Identity).side for recruit in setup.recruits if recruit.has(Body)]
        forces = " against ".join(f"{sides.count(side)} {side}" for side in setup.sides)
        goal = next((aim.text for aim in setup.objectives if aim.side == setup.sides[0]), "Last side standing wins")
        return [*rows, layout.clip(row(Span("✓ Ready to play: ", "good"), Span(f"{forces}. {goal}.", "dim")), width)]
    mistakes = document.mistakes
    for index, mistake in enumerate(mistakes[:height]):
        total = row(Span(f" {count(len(mistakes), 'mistake')} ", "ground bold on bad"), " ") if not index else []
        line = [*total, Span(f"{'× ' * bool(index)}{mistake.text}", "bad")]
        lines = layout.wrap(line, width, 2) if len(mistakes) < height else [layout.clip(line, width)]
        rows += [layout.clickable(part, f"mistake:{index}") for part in lines]
    return rows
