from game.ui.workshop.outfitting import Outfitter


def test_changing_a_weapon_leaves_implants_in_the_gear():
    changes = {}
    Outfitter(None, lambda: {"gear": ["Pistol", "medkit", "Owl eyes"]}, changes.update)._set("weapons", ["SMG"])
    assert [changes[key] for key in ("weapons", "items", "gear")] == [["SMG"], ["medkit"], ["Owl eyes"]]
