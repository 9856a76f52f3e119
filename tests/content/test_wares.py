import pytest

from game.content.wares import implants_and_gadgets
from game.model.errors import BadInput
from tests.kit import Bout, crew, foe, setup_of


def test_an_implant_raises_its_stat_and_all_that_follows():
    scene = Bout(crew(gear=["wired  Reflexes", "Second heart", "Owl eyes"]), foe()).scene
    mine, plain = scene.sheet[0], scene.sheet[1]
    assert (mine.stats["DEX"], scene.initiative[0].rank, scene.body[0].total.boxes) == (14, 14, 13)
    assert mine.skills["dodge"] == plain.skills["dodge"] + 3 + 10
    assert scene.has(0, "night sight")


def test_gadgets_give_a_weapon_a_charm_and_a_one_shot():
    scene = Bout(crew(gear=["Sunburst", "Bone charm", "Back door"], deck={"level": 1}), foe()).scene
    assert (scene.kit[0].weapons[0].radius, scene.charm[0].ward, scene.deck[0].one_shots) == (4, 1, ("back door",))


@pytest.mark.parametrize("name", implants_and_gadgets())
def test_each_changes_the_fighter(name):
    bare, fitted = (setup_of(crew(gear=gear, deck={"level": 1}), foe()).recruits[0] for gear in ([], [name]))
    assert bare != fitted


@pytest.mark.parametrize(("name", "cause"), [("Back door", "needs a deck"), ("Owl eye", "did you mean 'Owl eyes'")])
def test_a_mistake_is_named(name, cause):
    with pytest.raises(BadInput, match=cause):
        setup_of(crew(gear=[name]), foe())
