"""The rulebook's tables and examples, held to the game's own data."""

import re
from importlib.resources import files

import pytest

from game.content import rulebook
from game.model.components import LOCATIONS
from game.model.gear import Weapon
from game.model.geometry import METRE
from game.model.orders import Go
from game.model.ruleset import STANDARD
from game.model.terrain import Cover
from game.rules.core import fighters, gear, rolls, wounds
from game.rules.gunfire import recoil, rotary
from game.rules.magic import spells
from game.rules.melee import striking
from game.rules.net import decks
from game.rules.space import cover, movement
from tests.kit import Bout, crew

PAGES = {page.name: page.text for page in rulebook.pages()}


def table(page, corner):
    """The rows under the first heading row that begins so, by their first cell."""
    lines = re.search(rf"^\| {re.escape(corner)} \|.*\n\|-.*\n((?:\|.*\n)+)", PAGES[page], re.MULTILINE)[1]
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in lines.splitlines()]
    return {first: rest for first, *rest in rows}


def numbers(text):
    found = [int(digits) if digits != "00" else 100 for digits in re.findall(r"\d+", text)]
    return list(range(found[0], found[-1] + 1))


def test_every_page_is_in_the_book():
    names = {path.name.removesuffix(".md") for path in files("game.assets").joinpath("rulebook").iterdir()}
    assert names == set(rulebook.ORDER)


def test_search_wants_every_word_at_the_start_of_one():
    assert [page.name for page in rulebook.search("RAZOR whip")] == ["melee"]
    assert rulebook.search("pin")[0].name == "suppression"
    assert rulebook.search("armor")[0].name == "gear"
    assert rulebook.search("azor") == []


def test_criticals_and_fumbles():
    for chance, (critical, fumble) in table("tests", "Chance").items():
        assert numbers(critical) == [face for face in range(1, 101) if rolls.is_critical(STANDARD, face, int(chance))]
        assert numbers(fumble) == [face for face in range(1, 101) if rolls.is_fumble(STANDARD, face, int(chance))]


def test_skills_and_traits():
    rows = table("fighters", "Category")
    assert list(rows) == list(fighters.CATEGORIES)
    for name, (stats, base, skills) in rows.items():
        category = fighters.CATEGORIES[name]
        assert (tuple(stats.split(", ")), int(base)) == (category.stats, category.base)
        assert all(word in skills for skill in category.skills for word in skill.split())
    assert set(table("fighters", "Trait")) == set(fighters.TRAITS)


def test_the_dice_of_weapons_and_armour():
    assert table("gear", "Make") == {
        tech: [str(gear.weapon_die(size, tech)) for size in gear.SIZES] for tech in gear.TECHS
    }
    for material, dice in table("gear", "Material").items():
        coverages = ("partial", "majority", "total", "cumbersome", "immobile")
        assert dice == [str(gear.armour_die(material, coverage)) for coverage in coverages]
    rungs = {tag: rung for tag, (rung, _) in table("gear", "Tag").items()}
    assert rungs == dict.fromkeys(gear.BENEFITS, "down") | dict.fromkeys(gear.DRAWBACKS, "up")
    assert [tag for tag in gear.WEAPON_TAGS if tag not in PAGES["gear"]] == []


def test_hit_locations_and_their_boxes():
    body, rows = wounds.fresh_body(60, 60), table("wounds", "d20")
    assert tuple(part.lower() for part, _, _ in rows.values()) == LOCATIONS
    for faces, (part, share, _) in rows.items():
        over, under = map(int, share.split("/"))
        assert numbers(faces) == [face for face in range(1, 21) if wounds.location_of(face) == part.lower()]
        assert body.part(part.lower()).boxes == 60 * over // under


def test_the_marks_of_stun():
    def marks(*hits):
        body = wounds.fresh_body(18, 18)
        for points, stun in hits:
            body, _ = wounds.wound(STANDARD, body, "chest", points, stun=stun)
        return "X" * body.total.real + "/" * body.total.stun

    assert f"3 stun and then 2 real make `{marks((3, True), (2, False))}`" in PAGES["wounds"]
    assert f"5 stun is `{marks((5, True))}`" in PAGES["wounds"]


def test_the_share_of_hits_that_cover_takes():
    rows = table("cover", "Cover")
    for name, kind in (("Low", Cover.LOW), ("High", Cover.HIGH)):
        taken, among = map(int, rows[name][-1].split(" in "))
        assert sum(wounds.FACES[part] for part in cover.SHIELDS[kind]) * among == 20 * taken


def test_recoil():
    for names, figures in table("recoil", "Calibre").items():
        for calibre in names.lower().split(", "):
            gun = Weapon("Gun", "pistol", gear.UNARMED, calibre=calibre)
            assert list(map(int, figures)) == [
                recoil.kicks(STANDARD, gun, "double")[0],
                *recoil.kicks(STANDARD, gun, "burst"),
            ]
    cases = (("light", 21, "double"), ("light", 21, "burst"), ("heavy", 16, "double"))
    for (written,), (calibre, control, mode) in zip(table("recoil", "Gun and fire").values(), cases, strict=True):
        gun, terms = Weapon("Gun", "pistol", gear.UNARMED, calibre=calibre), list(map(int, written.split(", ")))
        kick = sum(recoil.kicks(STANDARD, gun, mode))
        assert [term for second in range(6) for term in recoil.penalties(STANDARD, second * kick, control, gun, mode)][
            : len(terms)
        ] == terms


def test_the_fraction_of_move():
    bout, runs = Bout(crew(stats={"DEX": 16, "SIZ": 13})), []
    for _ in range(4):
        start = bout.at("Ada")[0]
        bout.do("Ada", Go(tuple((x, 0) for x in range(start + 1, 60))))
        runs.append(bout.at("Ada")[0] - start)
    assert "Move 7.25 covers {}, {}, {} and then {}".format(*runs) in PAGES["second"]


def test_longer_work():
    assert [int(seconds) for (seconds,) in table("second", "Work").values()] == [
        STANDARD.tasks.reload_seconds,
        STANDARD.tasks.pick_seconds,
        STANDARD.tasks.aid_seconds,
    ]


def test_rotary_classes():
    rows = table("heavy", "Class")
    assert list(rows) == list(rotary.CLASSES)
    for name, (levels, skill) in rows.items():
        kind = rotary.CLASSES[name]
        assert set(map(int, re.findall(r"\d+", levels))) == {kind.level, kind.unbraced}
        assert skill == kind.skill + " -15" * kind.unwieldy


def test_programs_and_spells():
    programs = {name.lower().removesuffix(" (test)"): "(test)" in name for name in table("decking", "Program")}
    assert programs == {name: purpose.tested for name, purpose in decks.PROGRAMS.items()}
    assert {name.lower() for name in table("decking", "One-shot")} == set(decks.ONE_SHOTS)
    dice = table("magic", "Force")
    assert (dice["Bolt"], dice["Blast"]) == (list(map(str, STANDARD.magic.bolt)), list(map(str, STANDARD.magic.blast)))
    for levels, forces in table("magic", "Level").items():
        for level in numbers(levels):
            assert list(map(int, forces)) == [spells.safe_force(STANDARD, level), spells.most_force(STANDARD, level)]


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("tests", f"**steps** of {STANDARD.tests.step}"),
        ("second", f"Diagonal | {movement.DIAGONAL / 100} m"),
        ("second", f"obstacle | {STANDARD.movement.climb * METRE // 100} m"),
        ("second", f"against level {STANDARD.tasks.door_level}, heard at {STANDARD.noise.forcing} m"),
        ("sight", f"you see {STANDARD.sight.dark} m"),
        ("sight", f"A shot carries {STANDARD.noise.shot} m"),
        ("stealth", f"wakes all within {STANDARD.noise.shout} m"),
        ("shooting", f"every full {STANDARD.shooting.points_per_hit} points"),
        ("shooting", f"Within {STANDARD.shooting.point_blank} m | +{STANDARD.tests.step}"),
        ("suppression", f"up to {STANDARD.suppression.dive * METRE // 100} m"),
        ("suppression", f"With {STANDARD.suppression.rounds_for_luck} rounds or more"),
        ("morale", f"an enemy within {STANDARD.morale.surrender_range} m"),
        ("gear", "ladder is " + ", ".join(map(str, gear.LADDER))),
        ("melee", f"at -{STANDARD.melee.further_defence} for each earlier defence"),
        ("melee", f"a bayonet ({striking.BAYONET.damage}, stabbing), or your fists ({striking.FISTS.damage})"),
        ("heavy", f"fires {rotary.ROUNDS} rounds a second"),
        ("heavy", f"sight and fire for {STANDARD.blasts.smoke_seconds} s"),
        ("heavy", f"it bounces {STANDARD.blasts.scatter} m"),
        ("vehicles", f"Brake | {STANDARD.driving.braking} |"),
        ("vehicles", f"90 at {STANDARD.driving.sharp_turn_speed} m/s or less"),
        ("vehicles", f"turn above {STANDARD.driving.safe_turn_speed} m/s"),
        ("vehicles", f"each full {STANDARD.crashes.speed_per_die} m/s of closing speed"),
        (
            "vehicles",
            f"After {STANDARD.crashes.fuse_seconds} + {STANDARD.crashes.fuse} more seconds "
            f"it explodes for {STANDARD.crashes.explosion}",
        ),
        ("vehicles", "{light} (light), {medium} (medium) or {heavy} (heavy)".format(**gear.MOUNT_DICE)),
        ("decking", f"+{STANDARD.net.push_damage} damage, at a cost of {STANDARD.net.push_cost} less Edge"),
        ("decking", f"With Software {STANDARD.net.trained} you can"),
        ("decking", f"Firewall bomb | {STANDARD.net.bomb}"),
        ("magic", "drain: {}, {}, {}, {} or {} for force".format(*STANDARD.magic.drain)),
        ("magic", f"A spell reaches {STANDARD.magic.range} m"),
    ],
)
def test_a_figure_in_the_text(page, words):
    assert words in " ".join(PAGES[page].split())
