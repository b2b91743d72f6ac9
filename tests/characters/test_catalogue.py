"""Searching and browsing the catalogues, and buying prerequisites."""

from decimal import Decimal

import pytest

from charsheet.supplements import store
from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.services import editing
from rules.catalogue import supplements
from rules.core.criteria import Bound, Match
from rules.core.text import Text
from rules.entries.prerequisites import Prerequisite
from rules.skills import Skill
from rules.traits import Trait
from tests.pages import select, shown, texts


def needs(kind, name="", number=1, **more):
    match = Match(name, "is" if name else "contains")
    return Prerequisite(kind=kind, name=match, bound=Bound(Decimal(number)), **more)


def spell(name, *prerequisites, source="Arcane", college="Air"):
    return Skill(
        id=f"{name}-{source}".lower(),
        name=Text(name),
        kind="spell",
        attribute="iq",
        difficulty="H",
        power_source=source,
        colleges=(college,),
        tags=("Windy",),
        facts=(("casting_cost", "2"),),
        prerequisites=prerequisites,
    )


GIFT = Trait(id="gift", name=Text("Gift"), cost_per_level=Decimal(10))
CLEVER = needs("attribute", number=11, attributes=("iq",))
GRIMOIRE = supplements.Supplement(
    name=Text("Grimoire"),
    traits=(GIFT,),
    skills=(
        spell("Breeze", source="Divine"),
        spell("Breeze"),
        spell("Gust", needs("spell", "Breeze"), needs("trait", "Gift")),
        spell("Gale", needs("spell", "Gust"), needs("trait", "Gift", 2)),
        spell("Calm", Prerequisite(kind="any", parts=(CLEVER, needs("spell", "Gust")))),
        spell("Storm", needs("spell_college", "Air", 2)),
        spell("Egg", needs("spell", "Hen"), college="Farm"),
        spell("Hen", needs("spell", "Egg"), college="Farm"),
        spell("Lost", needs("spell", "Breeze"), needs("trait", "Nowhere"), college="Farm"),
    ),
)


@pytest.fixture
def grimoire(user):
    return editing.create(owner=user, supplement=GRIMOIRE)


def pk(key):
    return Entry.objects.filter(key=key).latest("pk").pk


def found(builder, section, typed):
    return texts(builder.get(f"pick/{section}/", q=typed), ".listing > b")


def browsed(builder, **filters):
    return texts(builder.get("catalogue/", **filters), "#listed .listing > b")


def on_sheet(builder):
    return sorted(line.name.en for line in builder.sheet.rows.values())


@pytest.mark.parametrize(
    ("section", "typed", "among"),
    [
        ("skills", "trepar", "Climbing"),
        ("skills", "nadar", "Swimming"),
        ("skills", "curar", "First Aid"),
        ("skills", "magia", "Thaumatology"),
        ("traits", "magia", "Magical Talent"),
        ("skills", "engineering", "Engineer"),
        ("traits", "desventaja", "Bad Temper"),
        ("items", "armadura", "Breastplate"),
        ("items", "ammo", "Arrows"),
        ("items", "9mm", "9 mm rounds"),
        ("items", "9mm", "Service Pistol"),
        ("items", "espadas", "Broadsword"),
    ],
)
def test_a_search_knows_everyday_words(builder, section, typed, among):
    assert among in found(builder, section, typed)


@pytest.mark.parametrize(
    ("section", "typed", "name", "is_found"),
    [
        ("traits", "mago", "Iron Stomach", False),
        ("traits", "estoma", "Iron Stomach", True),
        ("skills", "ing", "Climbing", False),
        ("skills", "maza", "Axe/Mace", True),
        ("skills", "handed", "Two-Handed Sword", True),
        ("items", "bow", "Crossbow", True),
        ("items", "(.*[", "Crossbow", False),
    ],
)
def test_a_search_matches_the_start_of_words(builder, section, typed, name, is_found):
    assert (name in found(builder, section, typed)) == is_found


@pytest.mark.parametrize("typed", ["Necromancy", "nigromancia"])
def test_a_search_finds_a_college(builder, typed):
    assert len(found(builder, "skills", typed)) == 4


def test_advantage_does_not_find_the_disadvantages(builder):
    assert "Bad Temper" not in browsed(builder, q="advantage")


def test_the_setting_comes_first_outside_a_campaign(builder):
    for setting, first in (("medieval", "Broadsword"), ("science-fiction", "Monosword")):
        builder.post("setting/", setting=setting)
        assert found(builder, "items", "sword")[0] in (first, "Bastard Sword")
    assert found(builder, "items", "sword")[0] == "Monosword"
    assert found(builder, "items", "broadsword")[0] == "Broadsword"


def test_a_row_shows_what_tells_it_apart(builder, grimoire):
    assert texts(builder.get("pick/skills/", q="breeze"), ".cost") == [
        "Divine · Air · To cast: 2",
        "Arcane · Air · To cast: 2",
    ]
    assert shown(builder.get("pick/items/", q="hauberk"), ".cost") == "DR 4 · 11 kg · $420"


def test_the_filters(builder, grimoire):
    own = {"supplement": grimoire.slug}
    assert browsed(builder, kind="all-traits", **own) == ["Gift"]
    assert browsed(builder, college="Farm") == ["Egg", "Hen", "Lost"]
    assert len(browsed(builder, tag="Windy")) == 9
    assert browsed(builder, available="on", **own) == ["Breeze", "Breeze", "Gift"]
    assert "Swimming" in browsed(builder, attribute="ht")
    assert "Stealth" not in browsed(builder, attribute="ht")
    cheap = browsed(builder, kind="disadvantages", cost=5)
    assert ("Curious" in cheap, "Greed" in cheap) == (True, False)
    # No item has a college, so one that was chosen for spells is dropped.
    assert browsed(builder, kind="shield", college="Farm", q="pavise") == ["Pavise"]


def colleges(builder):
    page = builder.get("catalogue/", kind="spells")
    return set(texts(page, "[name=college] option"))


def test_the_filters_follow_a_supplement_that_changes(builder, grimoire, user):
    assert "Mist" not in colleges(builder)
    fog = spell("Fog", college="Mist")
    editing.save_entry(user=user, slug=grimoire.slug, kind="skills", entry=fog)
    assert "Mist" in colleges(builder)
    editing.delete_entry(user=user, slug=grimoire.slug, pk=grimoire.entries.get(key=fog.id).pk)
    assert "Mist" not in colleges(builder)


def test_what_is_too_dear_or_already_held_can_not_be_taken_now(builder, grimoire):
    builder.post("points/starting/", value=10)
    builder.add("skills", "breeze-arcane")
    assert browsed(builder, available="on", supplement=grimoire.slug) == []


def test_the_pages_reach_the_end(builder):
    total = Entry.objects.filter(kind="items").count()
    pages = [browsed(builder, kind="all-items", page=at + 1) for at in range(-(-total // 30))]
    assert sum(map(len, pages)) == total


def test_several_are_added_at_once_and_undone_at_once(builder):
    take = {"take": [pk("stealth"), pk("guns"), pk("luck"), pk("mace")]}
    take[f"detail-{pk('guns')}"] = "pistola"
    elsewhere = builder.get("catalogue/", q="stealth", **take)
    assert len(select(elsewhere, "[name=take][checked]")) == 4
    assert shown(elsewhere, "#standing b") == "100 → 83"
    assert on_sheet(builder) == []

    builder.post("catalogue/", add="", **take)
    assert on_sheet(builder) == ["Guns (Pistol)", "Luck", "Mace", "Stealth"]
    builder.post("undo/")
    assert on_sheet(builder) == []


def test_if_one_is_refused_none_is_added_and_the_ticks_stay(builder):
    answer = builder.post("catalogue/", add="", take=[pk("stealth"), pk("guns")])
    assert "specialization" in shown(answer, ".refusal")
    assert (len(select(answer, "[name=take][checked]")), on_sheet(builder)) == (2, [])


def test_only_what_is_on_offer_is_added(table):
    table.campaign.supplements.set([Supplement.objects.get(slug="core")])
    table.player.post("catalogue/", add="", take=[pk("mace"), "x", "9" * 30])
    assert on_sheet(table.player) == []


@pytest.mark.parametrize(
    ("wanted", "points", "rows"),
    [
        ("gale", 23, ["Breeze", "Gale", "Gift", "Gust"]),
        # Gust comes to 12 points, and IQ 11 to 20.
        ("calm", 13, ["Breeze", "Calm", "Gift", "Gust"]),
        # Each meets the other's prerequisite.
        ("egg", 2, ["Egg", "Hen"]),
    ],
)
def test_prerequisites_are_priced_and_then_bought(builder, grimoire, wanted, points, rows):
    path = f"pick/skills/{pk(f'{wanted}-arcane')}/"
    assert shown(builder.get(path), "#with-prerequisites") == f"Add them all [{points}]"
    builder.edit(path, with_prerequisites="")
    sheet = builder.sheet
    assert (on_sheet(builder), sheet.points.spent, sheet.problems) == (rows, points, ())
    assert {line.row.entry.power_source for line in sheet.skills.values()} == {"Arcane"}


def test_a_number_of_spells_is_made_up(builder, grimoire):
    builder.post("catalogue/", add="", take=[pk("storm-arcane")])
    assert (len(builder.sheet.skills), builder.sheet.problems) == (3, ())


def test_a_row_gets_those_that_can_be_had(builder, grimoire):
    key = builder.add("skills", "lost-arcane")
    dialog = builder.get(f"skills/{key}/")
    assert shown(dialog, "#meet") == "Add the missing prerequisites [1]"
    assert "Nowhere" in shown(dialog, ".warning")
    for _ in range(2):
        builder.post(f"skills/{key}/prerequisites/")
    assert on_sheet(builder) == ["Breeze", "Lost"]


@pytest.mark.slow
def test_every_bundled_spell_can_be_reached(builder):
    spells = Entry.objects.filter(category="spells").values_list("pk", flat=True)
    builder.post("points/starting/", value=500)
    for each in spells:
        builder.post("catalogue/", add="", take=[each])
        assert (bool(builder.sheet.skills), builder.sheet.problems) == (True, ())
        builder.post("undo/")


def test_the_campaigns_order_decides_between_two_entries(table):
    gm = table.gm_member.user
    both = [editing.create(owner=gm, supplement=GRIMOIRE) for _ in range(2)]
    table.campaign.supplements.set(both)
    gust = both[0].entries.get(key="gust-arcane").pk
    for first in (both[1], both[0]):
        table.gm.post(f"{table.url}first/{first.slug}/")
        result = select(table.player.get("pick/traits/", q="gift"), ".listing")[0]
        assert str(first.entries.get(key="gift").pk) in result.attributes["hx-post"]
        table.player.post("catalogue/", add="", take=[gust])
        assert [line.row.source for line in table.player.sheet.traits.values()] == [first.slug]
        table.player.post("undo/")


def test_entries_of_an_earlier_release_are_indexed_anew(builder, grimoire):
    before = list(Entry.objects.order_by("pk").values())
    grimoire.entries.update(category="", keywords="", colleges="", points=None)
    assert "Farm" not in colleges(builder)
    store.index_older_entries()
    assert "Farm" in colleges(builder)
    assert list(Entry.objects.order_by("pk").values()) == before


def test_an_unknown_item_opens_as_gear(builder):
    first = select(builder.get("pick/items/", q="yurt"), ".result")[0]
    assert first.text().strip() == "New gear"
