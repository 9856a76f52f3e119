"""What the subjects offer a player, gathered under each key."""

from game.explain import chores
from game.explain.subjects import offered
from game.model import orders as o
from game.session.plans.drafting import Draft
from game.session.plans.steps import Perform
from tests.kit import PLAIN_HITS, Bout, crew, foe


def wounded_by_a_door():
    bout = Bout(crew(at=(1, 0)), foe(at=(6, 0), weapon="Pistol"), map="+.......", rules=PLAIN_HITS)
    bout.do("Bo", o.Fire(bout["Ada"]))
    bout.turn("Ada")
    return bout.view(), bout["Ada"]


def test_first_aid_is_listed_after_what_other_subjects_offer():
    view, ada = wounded_by_a_door()
    assert [chore.order for chore in offered(view, ada, "use")] == [o.Door((0, 0)), o.Aid(ada)]


def test_only_a_chore_that_makes_a_test_can_be_pushed():
    view, ada = wounded_by_a_door()
    pushed = chores.pushed(view.rules, offered(view, ada, "use", "more"))
    assert [chore.order for chore in pushed] == [o.Aid(ada, push=True)]


def test_an_order_with_no_key_can_be_planned_only_while_its_rule_allows_it():
    def can_plan():
        return (Perform(o.Discard()),) in [each.steps for each in Draft(bout.view(), bout["Ada"], ()).others()]

    bout = Bout(crew(weapon="Pistol"), foe())
    bout.turn("Ada")
    assert can_plan()
    bout.do("Ada", o.Discard())
    assert not can_plan()
