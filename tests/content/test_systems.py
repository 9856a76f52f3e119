"""Vehicles, nets and decks in a scenario: mistakes refused by name, the script words, and the page that lists them."""

import json
import re
from pathlib import Path

import pytest

from game.cli.checking import check
from game.content.scenario import from_text
from game.content.scripts import VERBS
from game.model import orders as o
from game.model.errors import BadInput
from game.model.events import Balked
from game.rules.magic import spells
from game.rules.net import decks
from tests.kit import Bout, crew, deeds, every, foe, scenario, setup_of
from tests.worlds import FRAG, KNIFE, aboard, arcology

CAR = {"name": "Getaway", "type": "sedan", "at": (2, 2)}
GATE = {"name": "Gate"}


@pytest.mark.parametrize(
    ("ada", "top", "message"),
    [
        ({}, {"vehicle": CAR, "map": "....... ....... ....#.. ......."}, r"Getaway.* \[4, 2\], which is wall"),
        ({}, {"vehicle": CAR, "map": "....... ....... ..~~~~. ......."}, "Getaway.* is water"),
        ({}, {"vehicle": CAR | {"type": "speedboat"}}, "Getaway.* is floor"),
        ({}, {"vehicle": CAR | {"heading": "north"}}, "Getaway.* is off the map"),
        ({}, {"vehicle": [CAR, CAR | {"name": "Van"}]}, "Van.* is where Getaway stands"),
        ({"at": (3, 2)}, {"vehicle": CAR}, "Ada.* is where Getaway stands"),
        ({}, {"vehicle": CAR | {"type": "sedn"}}, "Getaway.*did you mean 'Sedan'"),
        ({}, {"vehicle": CAR | {"aloft": True}}, "Getaway.*only a helicopter"),
        ({}, {"vehicle": CAR | {"weapon": KNIFE}}, "Getaway.*Knife is not a gun"),
        ({"aboard": "Getaway", "count": 5}, {"vehicle": CAR}, "Getaway has only 4 seats"),
        ({"aboard": "Van"}, {"vehicle": CAR}, "Ada.*unknown vehicle 'Van'"),
        ({}, {"node": GATE | {"links": "Core"}}, "Gate.*unknown node 'Core'"),
        ({}, {"node": [GATE, {"name": "Core"}]}, "Core.*no link leads here"),
        ({}, {"node": GATE | {"device": {"kind": "toaster"}}}, "Gate.*'toaster'"),
        ({}, {"node": GATE | {"device": {"kind": "turret", "unit": "Sentry"}}}, "Gate.*unknown turret 'Sentry'"),
        ({}, {"node": GATE | {"device": {"kind": "door", "at": (1, 1)}}}, "Gate.*there is no door"),
        ({"deck": {"level": 1, "programs": ["scan", "ward"]}}, {}, "Ada.*slots for 1, and 2 are listed"),
        ({"deck": {"level": 3, "one-shots": ["back door", "panic button"]}}, {}, "Ada.*slots for 1, and 2"),
        ({"deck": {"level": 1, "programs": "scan 7"}}, {}, "Ada.*scan has tier 7"),
        ({"weapon": {"rotary": "light", "tags": "auto"}}, {}, "Ada.*no rotary gun is also 'auto'"),
        ({"weapon": {"skill": "melee", "tags": ["punching", "thrown"]}}, {}, "Ada.*cannot be thrown"),
        ({"gear": ["rotary reload"] * 2}, {}, "Ada.*one rotary reload"),
    ],
)
def test_a_mistake_is_refused_by_name(ada, top, message):
    with pytest.raises(BadInput, match=message):
        from_text(scenario(crew(**ada), **top))


BO, CAR_ID, MIND, NODE, ALARM, PANEL = range(1, 7)
LINES = {
    "steady Bo": o.Fire(BO, "burst", 50, steady=True),
    "lob 4 5 frag": o.Lob(1, (4, 5)),
    "prime": o.Prime(),
    "drive -2": o.Drive(-2),
    "left 6": o.Drive(6, -1),
    "right 6": o.Drive(6, 1),
    "hard left 3": o.Drive(3, -2),
    "hard right 3": o.Drive(3, 2),
    "lift": o.Lift(),
    "board 1 Getaway": o.Board(CAR_ID, 0),
    "alight 2 1": o.Alight((2, 1)),
    "hotwire": o.Hotwire(),
    "man 2": o.Man(1),
    "man 0": o.Man(None),
    "launch": o.Launch(),
    "stow Getaway": o.Stow(CAR_ID),
    "scan 3 4": o.Scan((3, 4)),
    "jack in Gate": o.JackIn(NODE),
    "jack out": o.JackOut(),
    "hop Gate": o.Hop(NODE),
    "hack Bo": o.Hack(MIND),
    "push hack Bo": o.Hack(MIND, push=True),
    "use Alarm": o.Use(ALARM),
    "use on Alarm": o.Use(ALARM, on=True),
    "push use Alarm": o.Use(ALARM, push=True),
    "push use on Alarm": o.Use(ALARM, on=True, push=True),
    "run ward": o.Run("ward"),
    "run spike Bo": o.Run("spike", MIND),
    "run glitch Bo": o.Run("glitch", BO),
    "run skeleton key Alarm": o.Run("skeleton key", ALARM),
    "run back door Gate": o.Run("back door", NODE),
    "improvise scan 2": o.Run("scan", improvise=2),
    "improvise spike 1 Bo": o.Run("spike", MIND, 1),
    "rest": o.Rest(),
    "tamper Alarm": o.Tamper(PANEL),
    "tamper on Alarm": o.Tamper(PANEL, on=True),
    "rig Getaway": o.Rig(CAR_ID),
    "hijack Getaway": o.Hijack(CAR_ID),
    "strike Bo": o.Strike(BO),
    "stun Bo": o.Strike(BO, stun=True),
    "entangle Bo": o.Strike(BO, entangle=True),
    "hurl 1 Bo": o.Hurl(0, BO),
    "take 2 Bo": o.Take(BO, 1),
    "discard": o.Discard(),
    "cast bolt 2 Bo": o.Cast("bolt", 2, BO),
    "cast fear 1 3 4": o.Cast("fear", 1, at=(3, 4)),
}


def test_each_script_line_gives_its_order():
    ada, node = crew(weapons=[KNIFE, FRAG], script=list(LINES)), GATE | {"device": {"kind": "alarm", "panel": (0, 1)}}
    setup = setup_of(ada, foe(deck={"level": 1}), vehicle=CAR, node=node)
    assert [cue.order for cue in setup.recruits[0].script] == list(LINES.values())


def test_a_script_steals_a_car():
    script = ["board 1 Getaway", "hotwire", "drive 4", "drive 3", "drive 0", "alight 9 1"]
    bout = Bout(crew(at=(2, 1), skills={"larceny": 90}, script=script), foe(at=(60, 0)), vehicle=CAR)
    events = bout.until(9)
    assert (deeds(events), every(events, Balked)) == (["boards", "hot-wiring", "hot-wires", "alights"], [])


def test_taking_a_gun_does_not_use_a_scripts_turn():
    tank = CAR | {"type": "battle tank"}
    bout = Bout(aboard(crew(script=["man 1", "aim Bo"]), "Getaway"), foe(at=(60, 0)), vehicle=tank)
    assert deeds(bout.until(2)) == ["mans", "aims"]


def test_the_page_on_scenarios_has_every_script_word_and_its_examples_load():
    page = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    plain = [verb for verb in VERBS if not verb.startswith(("run ", "improvise ", "cast "))]
    assert [
        word for word in (*plain, *decks.PROGRAMS, *decks.ONE_SHOTS, *spells.SPELLS) if f"`{word}" not in page
    ] == []
    examples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert len([from_text(example) for example in examples]) >= 3


def test_check_lists_vehicles_the_net_and_decks(tmp_path, capsys):
    (path := tmp_path / "job.toml").write_text(arcology())
    check(str(path), None, json=True)
    facts = json.loads(capsys.readouterr().out)
    assert [(each["name"], each["side"], each["hp"]) for each in facts["vehicles"]] == [
        ("Gnat", "crew", 18),
        ("Wasp", "foes", 18),
    ]
    assert facts["nodes"][1] == {
        "name": "Core",
        "level": 3,
        "entry": False,
        "links": ["Gate"],
        "ice": [{"name": "Barrier", "kind": "barrier", "level": 3}, {"name": "Black ICE", "kind": "black", "level": 5}],
        "devices": [{"name": "Data", "kind": "data", "level": 3}],
    }
    check(str(path), None, json=False)
    text = capsys.readouterr().out
    assert all(words in text for words in ("Wasp", "Gate (entry)", "Black ICE (5)", "spike 2", "swarm of 5"))
