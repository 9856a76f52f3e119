"""Before a job: the way in, who goes, and what a look at the site has shown."""

from collections import Counter

from game.campaign import contacts, deploy, offers, people, prospects, turf
from game.campaign.dice import itemised
from game.campaign.state import Campaign, Errand, Offer
from game.explain.text import Row, Span, row, sentence
from game.model.components import Body, Identity, Kit, Place
from game.model.geometry import Cell, ceil_div
from game.model.setup import Setup
from game.ui.campaign import citymap, parts
from game.ui.campaign.dossier import offer_rows
from game.ui.campaign.tab import TabHost
from game.ui.map.tiles import LOOKS
from game.ui.toolkit import layout
from game.ui.toolkit.dialogs import Dialog, Reader
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About


def plan_rows(setup: Setup, width: int) -> list[Row]:
    """The site as the crew will find it, with every guard's post. A broad one is drawn at a smaller scale."""
    ground, home = setup.ground, setup.sides[0]
    marks: dict[Cell, Span] = {}
    for area in (objective.area for objective in setup.objectives if objective.area):
        marks[area.centre] = Span("◇", "good bold")
    marks |= {prize.at: Span("$" if prize.value else "◈", "accent bold") for prize in setup.prizes}
    guns: Counter[str] = Counter()
    for recruit in (recruit for recruit in setup.recruits if recruit.has(Body)):
        side = recruit.part(Identity).side
        ours, hostile = side == home, side in setup.foes[home]
        guns.update(weapon.name for weapon in recruit.part(Kit).weapons[:hostile])
        if recruit.has(Place) and not (hostile and recruit.alarm):
            other = (
                Span("g", "foe bold") if hostile else Span("c", "dim") if side in setup.neutrals else Span("a", "good")
            )
            marks[recruit.part(Place).at] = Span("@", "friend bold") if ours else other

    def glyph(cells: list[Cell]) -> Span:
        looks = [LOOKS.get(ground.rows[y][x]) for x, y in cells]
        drawn = (
            Span(look.narrow, look.ink) if look else Span("█", "masonry") for look in looks if not (look and look.speck)
        )
        return next((marks[cell] for cell in cells if cell in marks), None) or next(drawn, Span(" "))

    step, across = ceil_div(ground.width, width), range(ground.width)
    plan = [
        [glyph([(x, y) for x in across[left : left + step]]) for left in across[::step]] for y in range(ground.height)
    ]
    armed = ", ".join(f"{number} x {name}" for name, number in guns.items())
    bystanders = row(Span("c", "dim"), " bystanders  ") if setup.neutrals else []
    return [
        *layout.prose(setup.briefing.replace("\n\n", " "), width),
        *layout.wrap(
            row(Span("g", "foe bold"), f" {armed}  ", *bystanders, Span("@", "friend bold"), " the crew"), width
        ),
        *(layout.centred(line, width) for line in plan),
    ]


class Briefing(Dialog):
    WIDTH = 92

    def __init__(self, hub: TabHost, offer: Offer) -> None:
        super().__init__(offer.title)
        self.hub, self.offer = hub, offer
        self.ways = deploy.ways(self.campaign, offer)
        self.way = deploy.usual_way(self.campaign, offer)
        self.index = 0
        self._news: list[Row] = []

    @property
    def campaign(self) -> Campaign:
        return self.hub.run.campaign

    def _way_rows(self, width: int) -> list[Row]:
        campaign, squad = self.campaign, deploy.squad_of(self.campaign)
        heat = prospects.pressure_if_won(campaign, self.offer, self.way, squad)
        facts = [
            f"pressure {sum(heat.values()):+}: {itemised(heat)}",
            f"{prospects.FAILURE_PRESSURE} more if you fail, {prospects.BYSTANDER_PRESSURE} for each dead bystander",
        ] * (self.offer.kind != "last")
        facts += [
            f"the {campaign.vehicle.lower()} comes too, and is lost if the job fails with no one aboard"
        ] * deploy.drives(campaign, self.offer, self.way)
        labels = (f"{citymap.LINES[way].across * 2} {way}" for way in self.ways)
        return [
            row(Span("Way in  ", "dim"), *parts.pills(labels, self.ways.index(self.way), "way")),
            *parts.fact("", width, Span("; ".join(facts), "dim"), indent=8) * bool(facts),
        ]

    def rows(self, width: int) -> list[Row]:
        campaign, squad = self.campaign, deploy.squad_of(self.campaign)
        rows = self._way_rows(width)
        rows.append(layout.heading("Squad", width, row(Span(f"{len(squad)} of {deploy.SQUAD}", "dim"))))
        for index, member in enumerate(campaign.crew):
            line = row(Span("■ " if member in squad else "□ ", "friend"), *parts.crew_row(campaign, member, width - 3))
            rows.append(layout.choice(line, width, f"member:{index}", chosen=index == self.index))
        for member in squad:
            for ware in people.carried(member):
                if not deploy.has_ammunition(campaign, ware, squad):
                    rows.append(row(Span(f"{ware.name} stays home: it needs a crate, and two to carry that.", "bad")))
        refusal = deploy.setting_out(campaign, self.offer, self.way).refusal
        rows += self._news + ([row(Span(f"{sentence(refusal)}.", "foe"))] if refusal else [])
        room = self.room(99) - len(rows)
        return [*offer_rows(campaign, self.offer, width, room)[:room], *rows]

    def _do(self, errand: Errand) -> None:
        self._news = parts.note_rows(self.hub.carry_out(errand)[:1], self.body.size.width)

    def _toggle(self) -> None:
        campaign = self.campaign
        self.hub.carry_out(deploy.picking(campaign, campaign.crew[self.index]))

    def _show_plan(self) -> None:
        campaign = self.campaign
        setup = deploy.build(campaign, self.offer, self.way, deploy.squad_of(campaign) or campaign.crew[:1])
        self.app.push_screen(Reader(f"{self.offer.title}: the site", lambda width: plan_rows(setup, width)))

    def about(self) -> About:
        text = (
            "Left and right choose the way in. Up and down pick a member of the crew, to take or to leave. A site "
            "that has been cased can be seen, with every guard's post."
        )
        return About("Before a job", text, "campaign")

    def actions(self) -> list[Action]:
        going, look = (
            deploy.setting_out(self.campaign, self.offer, self.way),
            contacts.asking_for_look(self.campaign, self.offer),
        )
        favour = turf.calling_in(self.campaign, self.offer)
        advance, unseen = offers.advancing(self.campaign, self.offer), None if self.offer.cased else "not cased"
        return [
            Action("confirm", "Set out", lambda: self.hub.set_out(going), going.refusal, "set out"),
            Action("more", "Take or leave", self._toggle, brief="take/leave"),
            Action("case", look.label, lambda: self._do(look), look.refusal, f"case it {look.odds}", ("c",)),
            Action("view", "See the site", self._show_plan, unseen, "see the site"),
            Action("advance", advance.label, lambda: self._do(advance), advance.refusal, "advance", ("a",)),
            Action("favour", favour.label, lambda: self._do(favour), favour.refusal, "favour", ("F",)),
            Action(
                "way",
                "Another way in",
                lambda: self._turn(1),
                "one way" if len(self.ways) == 1 else None,
                "way",
                ("right",),
            ),
            *super().actions(),
        ]

    def _turn(self, by: int) -> None:
        self.way = self.ways[(self.ways.index(self.way) + by) % len(self.ways)]

    def press(self, key: str) -> None:
        if key in parts.MOVES:
            across, down = parts.MOVES[key]
            self._turn(across)
            self.index = (self.index + down) % len(self.campaign.crew)
            self.scroll_by(down)
        else:
            super().press(key)

    def click(self, name: str) -> None:
        kind, _, number = name.partition(":")
        if kind == "member":
            self.index, name = int(number), "more"
        elif number:
            self.way = self.ways[int(number)]
        super().click(name)
        if self.is_attached:
            self.redraw()
