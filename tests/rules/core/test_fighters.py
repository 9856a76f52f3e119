from game.rules.core import fighters

STATS = {"STR": 9, "DEX": 14, "INT": 12, "POW": 10, "CHA": 8}


def test_a_category_bonus_runs_from_the_higher_stat_to_the_sum():
    assert [fighters.category_bonus("shooting", STATS, trained) for trained in (0, 3, 50)] == [14, 17, 24]
    assert [fighters.category_bonus("magic", STATS, trained) for trained in (0, 50)] == [0, 10]


def test_a_skill_is_base_bonus_and_training():
    assert (fighters.skill_figure("rifle", STATS, 15), fighters.skill_figure("spot", STATS)) == (49, 12)


def test_damage_modifiers():
    assert [fighters.damage_modifier(n) for n in range(3, 20)] == [-3, -2, -2, *[-1] * 3, *[0] * 4, 1, 1, 1, 2, 2, 3, 3]
