"""Each fast way to an answer, held to the plain rule on random ground."""

from itertools import pairwise
from random import Random

import numpy as np
import pytest
import tcod.los

from game.ai import situation
from game.analysis import angles
from game.content.scenario import load
from game.engine.core.morale import leave_fight
from game.engine.space import perception
from game.model.base import replace
from game.model.components import Place
from game.model.events import Changed, Removed, Reshaped, Sighted
from game.model.geometry import METRE, neighbours, square, touching, within
from game.model.orders import Drop, Go
from game.model.ruleset import STANDARD
from game.model.terrain import Ground
from game.rules.gunfire import suppression
from game.rules.space import cover_map, fog, movement, paths, sight
from game.rules.space.bands import places
from game.rules.space.cover import shelter_from
from game.rules.space.lines import line, line_of_fire, offsets, sightlines
from game.session.fight import Fight
from game.world.apply import apply
from game.world.whereabouts import NOWHERE
from tests.kit import Bout, befall, crew, foe


def scatter(seed, width, height, chars, weights):
    dice = Random(seed)
    return dice, Ground(tuple("".join(dice.choices(chars, weights, k=width)) for _ in range(height)))


def anywhere(dice, ground):
    return dice.randrange(ground.width), dice.randrange(ground.height)


def plainly_clear(ground, a, b, screened=()):
    """The rulebook's words."""

    def one_way(cells):
        slips = any(ground[p[0], q[1]].wall and ground[q[0], p[1]].wall for p, q in diagonal_steps(cells))
        return not slips and not any(ground[cell].wall or cell in screened for cell in cells[1:-1])

    return one_way(line(a, b)) or one_way(line(b, a))


def diagonal_steps(cells):
    return [(p, q) for p, q in pairwise(cells) if p[0] != q[0] and p[1] != q[1]]


def scene_on(ground, **extra):
    """With a fighter at [0, 0], and its enemy in the far corner."""
    ground = ground.changed([((0, 0), "."), ((ground.width - 1, ground.height - 1), ".")])
    enemy = foe(at=(ground.width - 1, ground.height - 1))
    return Bout(crew(at=(0, 0)), enemy, map=" ".join(ground.rows), **extra).scene


@pytest.mark.parametrize(("size", "open_cells"), [(12, 4), (70, 30), (150, 70)])
def test_lines_near_and_far_are_the_rulebooks(size, open_cells):
    dice, ground = scatter(size, size, size, ".#+", (2 * open_cells, 1, 1))
    pairs = [(anywhere(dice, ground), anywhere(dice, ground)) for _ in range(2500)]
    answers = [sightlines(ground).joins(a, b) for a, b in pairs]
    assert answers == [plainly_clear(ground, a, b) for a, b in pairs]
    assert 300 < sum(answers) < 2200


@pytest.mark.parametrize(("width", "height", "open_cells"), [(50, 50, 7), (8, 400, 50), (300, 9, 25), (90, 90, 60)])
def test_no_clear_line_passes_a_horizon(width, height, open_cells):
    dice, ground = scatter(1, width, height, ".#+", (2 * open_cells, 2, 1))
    cells = [(x, y) for x in range(width) for y in range(height)]
    horizons, (xs, ys), origins = sightlines(ground).horizons, np.array(cells).T, dice.sample(cells, 8)
    doors_open = sightlines(Ground(tuple(row.replace("+", "/") for row in ground.rows)))
    spots, count = np.append(2 * width * ys + xs, NOWHERE), 0
    for origin in origins:
        shown = {cells[index] for index in horizons.shows(origin, spots)}
        assert shown == {cell for cell in cells if not horizons.hides(origin, cell)}
        assert not any(doors_open.either_way(origin, cell) for cell in cells if cell not in shown)
        count += len(shown)
    assert count < 0.9 * len(origins) * len(cells)


@pytest.mark.parametrize(("width", "height", "open_cells"), [(110, 110, 8), (80, 240, 16), (240, 80, 16)])
def test_a_view_within_the_outlook_misses_nothing(width, height, open_cells):
    dice, ground = scatter(2, width, height, ".#+", (open_cells, 3, 1))
    lines, narrowed = sightlines(ground), 0
    for origin in (anywhere(dice, ground) for _ in range(60)):
        outlook, whole = lines.outlook(origin, 110), lines.around(origin, 110)
        assert lines.view(origin, outlook).sum() == lines.view(origin, whole).sum()
        narrowed += outlook != whole
    assert narrowed > 5


def test_a_view_strays_from_the_rule_only_by_lines_that_graze_walls():
    dice, ground = scatter(5, 24, 24, ".#", (5, 1))
    lines, floor = sightlines(ground), [(x, y) for x in range(24) for y in range(24) if not ground[x, y].wall]
    for origin in dice.sample(floor, 60):
        strays = set(lines.field(origin, 24)) ^ {cell for cell in floor if lines.joins(origin, cell)}
        assert all(line(origin, cell) != line(cell, origin)[::-1] for cell in strays)


def test_smoke_blocks_a_line_only_between_its_ends():
    dice, ground = scatter(2, 20, 20, ".#", (25, 1))
    scene = scene_on(ground)
    smoke = frozenset([(9, 9), *neighbours((9, 9)), (11, 9)])
    scene.screens[99], scene.cloud[99] = smoke, None
    for a, b in ((anywhere(dice, ground), anywhere(dice, ground)) for _ in range(3000)):
        assert sight.clear(scene, a, b) == plainly_clear(scene.ground, a, b, smoke)


def test_the_map_of_cover_is_the_rule_of_cover():
    dice, ground = scatter(3, 16, 16, ".#+=%o&", (14, 2, 1, 1, 1, 1, 1))
    clearing = [((x, y), ".") for x in range(4, 13) for y in range(5, 10)]
    scene = scene_on(ground.changed(clearing), vehicle=[{"type": "Van", "at": (6, 7), "heading": "east"}])
    bits, cells = cover_map.shelter_bits(scene), [(x, y) for y in range(16) for x in range(16)]
    xs, ys = np.array(cells).T
    met = set()

    def kind(cell, shooter):
        shelter = shelter_from(scene, cell, shooter)
        return cover_map.KINDS.index((shelter.cover, shelter.flimsy)) if shelter else 0

    for x, y in dice.sample(cells, 40):
        mine = cover_map.kinds_from(bits, x - xs, y - ys)
        theirs = cover_map.kinds_from(bits.item(y * 16 + x), xs - x, ys - y)
        assert mine.tolist() == [kind(cell, (x, y)) for cell in cells]
        assert theirs.tolist() == [kind((x, y), cell) for cell in cells]
        met.update(mine.tolist())
    assert len(met) == len(cover_map.KINDS)


def test_what_is_kept_of_a_changing_map_is_that_of_a_new_one():
    dice, first = scatter(6, 12, 120, ".#=%o", (20, 1, 2, 1, 1))
    rows = first.changed([((0, 0), "."), ((1, 0), ".")]).rows
    view = Bout(crew(at=(0, 0)), foe(at=(1, 0)), map=" ".join(rows)).fight.world.view_of(0)
    cells = [(x, y) for y in range(120) for x in range(12)]
    grounds = [view.ground]
    for _ in range(30):
        grounds.append(dice.choice(grounds).changed((anywhere(dice, first), dice.choice(".,=%")) for _ in range(3)))
        at, found = anywhere(dice, first), []
        for view.ground in (grounds[-1], Ground(grounds[-1].rows)):
            field, steps = angles.terrain_cache_of(view).field(at), movement.steps(view)
            bits = cover_map.shelter_bits(view).tolist()
            found.append((bits, field.take(places(cells, 12)).tolist(), [steps[cell] for cell in grounds[-1].changes]))
        assert found[0] == found[1]


def test_the_beaten_zone_is_the_line_and_its_neighbours_but_not_the_shooters():
    dice, ground = scatter(4, 14, 14, ".#", (12, 1))
    scene, cells = scene_on(ground), [(x, y) for x in range(-2, 16) for y in range(-2, 16)]
    for a, b in ((anywhere(dice, ground), anywhere(dice, ground)) for _ in range(80)):
        shot, zone = line_of_fire(scene.ground, a, b), suppression.beaten_zone(scene, a, b)
        plain = {cell for cell in cells if any(touching(cell, on) for on in shot) and not touching(cell, a)}
        assert set(zone) == {cell for cell in cells if cell in zone} == plain


@pytest.mark.parametrize("seed", range(4))
def test_a_bounded_search_agrees_with_the_whole_one_as_far_as_it_goes(seed):
    dice, ground = scatter(seed, 12, 60, ".#+=,", (12, 2, 1, 1, 1))
    cells = [(x, y) for y in range(60) for x in range(12)]
    for goal in dice.sample(cells, 5):
        whole, bounded = paths.distances(STANDARD, ground, (goal,)), paths.Contours(STANDARD, ground, (goal,), 900)
        expected = [min(900, whole.item(y, x)) for x, y in cells]
        assert [bounded[cell] for cell in cells] == bounded.take(places(cells, 12)).tolist() == expected


@pytest.mark.parametrize("seed", range(4))
def test_a_search_brought_up_to_date_is_that_of_a_new_map(seed):
    dice, ground = scatter(seed, 12, 40, ".#+X=,", (12, 3, 1, 1, 3, 1))
    cells, goals, mended = [(x, y) for y in range(40) for x in range(12)], ((6, 18),), 0
    field = paths.Contours(STANDARD, ground, goals, 1400, doors_open=True)
    for _ in range(80):
        ground = ground.changed((anywhere(dice, ground), dice.choice("....,,,,#=+X")) for _ in range(2))
        afresh = paths.Contours(STANDARD, Ground(ground.rows), goals, 1400, doors_open=True)
        later = field.brought_up_to_date(STANDARD, ground)
        mended += later is not None and not np.array_equal(later.values, field.values)
        field = later or paths.Contours(STANDARD, ground, goals, 1400, doors_open=True)
        assert [field[cell] for cell in cells] == [afresh[cell] for cell in cells]
    assert mended > 2


@pytest.mark.parametrize("seed", range(4))
def test_the_spread_over_bare_ground_is_a_fighters_reach(seed):
    scene = scene_on(scatter(seed, 14, 14, ".#+X=,", (24, 2, 1, 1, 1, 1))[1].changed([((1, 0), ".")]))
    at, costs, _ = paths.spread(STANDARD, scene.ground, (0, 0), 725)
    found = {(place % 14, place // 14): cost for place, cost in zip(at.tolist(), costs.tolist(), strict=True)}
    assert found == paths.Reach(scene, 0, 725).costs
    assert len(found) > 1


@pytest.mark.parametrize("down", [False, True])
@pytest.mark.parametrize("dark", [False, True])
def test_the_fog_lifts_where_someone_standing_would_be_seen(down, dark):
    rows = ["." * 15] * 5 + ["..=............", "..%......#.....", "." * 15]
    bout = Bout(crew(at=(1, 5)), foe(at=(14, 0)), map=" ".join(rows), dark=dark, light=[{"at": (13, 1), "radius": 2}])
    if down:
        bout.do("Ada", Drop())
    scene, floor = bout.scene, [(x, y) for x in range(15) for y in range(8) if (x, y) != (9, 6)]
    seen = {cell for cell in floor if sight.sees(scene, bout["Ada"], bout["Bo"], cell)}
    assert fog.field_of(scene, bout["Ada"]) == seen != set(floor)


def test_a_line_and_any_part_of_it_are_bresenhams():
    for dx in range(-12, 13):
        for dy in range(-12, 13):
            whole = list(map(tuple, tcod.los.bresenham((0, 0), (dx, dy)).tolist()))
            assert (offsets(dx, dy), offsets(dx, dy, -1, 2), offsets(dx, dy, 3, 7)) == (whole, whole[:2], whole[3:7])


@pytest.mark.parametrize("name", ["night-market", "night-raid"])
def test_asking_first_what_is_within_the_horizon_changes_no_event(name, monkeypatch):
    setup, fights = replace(load(name), seconds=14), []
    for most in (1000, 0):
        monkeypatch.setattr(perception, "CROWD", most)
        fights.append(Fight.start(setup, 1, {}))
        fights[-1].run()
    assert fights[0].steps == fights[1].steps
    assert any(isinstance(event, Sighted) for step in fights[0].steps[1:] for event in step.events)


@pytest.mark.parametrize("name", ["night-market", "getaway", "horde"])
def test_the_indexes_of_places_and_of_sides_agree_with_the_tables(name):
    dice, fight, met = Random(1), Fight.start(replace(load(name), seconds=6), 1, {}), 0
    while not fight.over:
        fight.step()
        scene = fight.world.truth
        area = square(dice.choice(list(scene.place.values())).at, dice.choice((1, 2, 20)))
        inside = sorted(who for who in scene.place if scene.at(who) in area)
        near = sorted(who for who in scene.place if within(area.centre, scene.at(who), 20))
        assert fight.world.whereabouts.within(area.centre, 20) == near
        assert sorted(scene.on_foot_in(area)) == [
            who for who in inside if scene.fighting(who) and who not in scene.seat
        ]
        for each in (scene, *fight.world.views.values()):
            assert each.active_sides == tuple(side for side, squad in each.squads.items() if squad)
            assert each.poised == {
                who
                for who, trigger in each.trigger.items()
                if trigger.watch or trigger.primed or (trigger.aim_at, trigger.pointing) != (None, None)
            }
        met += len(inside) > 1
    assert met > 10


def test_a_search_that_ends_on_arriving_finds_the_same_ways():
    dice, ground = scatter(5, 24, 24, ".#=,", (12, 1, 1, 1))
    scene = scene_on(ground)
    whole = paths.Reach(scene, 0, 2400)
    for _ in range(20):
        posts = [cell for cell in neighbours(anywhere(dice, ground)) if cell in ground]
        short = paths.Reach(scene, 0, 2400, to=posts)
        assert [short.path_to(cell) for cell in posts if cell in short.costs] == [
            whole.path_to(cell) for cell in posts if cell in whole.costs
        ]


def test_cover_patched_beside_each_change_is_that_of_a_new_map():
    dice, ground = scatter(6, 9, 160, ".#=%", (6, 1, 1, 1))
    for y in (0, 159, 80, 81, 40):
        ground = ground.changed([((dice.randrange(9), y), dice.choice("#%="))])
        patched, afresh = scene_on(ground), scene_on(Ground(ground.rows))
        patched.ground, afresh.ground = ground, Ground(ground.rows)
        assert np.array_equal(cover_map.shelter_bits(patched), cover_map.shelter_bits(afresh))


def test_the_cells_that_a_side_misjudges_are_those_in_which_its_ground_differs():
    dice, fight, met = Random(1), Fight.start(load("mirror"), 1, {}), 0
    for _ in range(80):
        fight.step()
        world, tiles = fight.world, tuple(((dice.randrange(5, 9), 1), dice.choice(".=")) for _ in range(2))
        apply(world, Reshaped(tiles, dice.choice((None, "red", "blue"))))
        for side, view in world.views.items():
            ground = world.truth.ground
            wrong = {cell for cell in (*ground.changes, *view.ground.changes) if view.ground[cell] != ground[cell]}
            assert world.misjudged.get(side, set()) == wrong
            met += bool(wrong)
    assert 10 < met < 160


@pytest.mark.parametrize("change", [Changed(1, (Place((12, 2)),)), Removed(1, ("place",))])
def test_a_body_that_went_unseen_is_forgotten_when_its_place_is_seen_again(change):
    yard = "............. ..#.......... ..#.......... ..#.......... ..###########"
    bout = Bout(crew(at=(2, 0)), foe(at=(5, 1)), foe("Cy", at=(12, 3), stats={"DEX": 3}), map=yard)
    befall(bout, lambda table: leave_fight(table, 1, "dead"))
    bout.do("Ada", Go(((1, 0), (1, 1), (1, 2))))
    befall(bout, lambda table: table.emit(change))
    assert (bout.view().placed(1), bout.fight.world.misplaced["crew"]) == ((5, 1), {1})
    bout.do("Ada", Go(((1, 1), (1, 0), (2, 0))))
    assert bout.view().placed(1) != (5, 1)


@pytest.mark.parametrize("name", ["mirror", "night-market"])
def test_one_who_flees_the_map_changes_the_views_as_a_fresh_look_round_would(name, monkeypatch):
    def look_afresh(resolver, who):
        resolver.remove(who, "place", "seat")
        perception.refresh(resolver)
        fled.append(who)

    fled, quick = [], [Fight.start(load(name), seed, {}) for seed in range(3)]
    for fight in quick:
        fight.run()
    monkeypatch.setattr(perception, "vanish", look_afresh)
    for seed, fight in enumerate(quick):
        plain = Fight.start(load(name), seed, {})
        plain.run()
        assert plain.steps == fight.steps
    assert fled


def test_listing_only_the_nearest_enemies_first_changes_no_decision(monkeypatch):
    fights = []
    for metres in (1000, 25):
        monkeypatch.setattr(situation, "LOCAL", metres * METRE)
        fights.append(Fight.start(replace(load("night-market"), seconds=8), 1, {}))
        fights[-1].run()
    assert fights[0].steps == fights[1].steps
