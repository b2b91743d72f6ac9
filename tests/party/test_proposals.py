"""In play, what a player may not do at once is a proposal, and changes nothing until accepted."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from charsheet.characters.display.review_status import review_state
from charsheet.characters.models import Character
from charsheet.supplements import store
from charsheet.supplements.models import Entry, Supplement
from rules.core.text import Text
from rules.entries import EntryModifier
from rules.traits import Trait
from tests.factories import MembershipFactory
from tests.pages import Builder, form_values, select, shown, texts
from tests.play.fights import EncounterPage, npc
from tests.rules.fights import fighter, weapon
from tests.table import logged_in

LUCK = Trait(id="test-luck", name=Text("Fortune"), cost=15)
FICKLE = EntryModifier(id="fickle", name=Text("Fickle"), cost="-20%")


@pytest.fixture
def player(table):
    """In play with 100 points and $500, and nothing bought."""
    core = Supplement.objects.get(slug="core")
    elf = Trait(id="test-elf", name=Text("Elf"), container="ancestry", contents=(LUCK,))
    added = replace(core.outline, traits=(LUCK, elf), modifiers=(FICKLE,))
    store.add_rows(core, store.Rows.of(added))
    table.keep_accounts(500)
    table.approve()
    return table.player


def state(builder):
    return review_state(Character.objects.get(pk=builder.record.pk), builder.sheet)


def purse(builder):
    return builder.sheet.points.unspent, builder.sheet.character.play.money


def decide(table, button, **fields):
    """From the home page, where it waits."""
    home = table.gm.get("/")
    pressed = select(home, f"#waiting [name={button}]")[0].attributes["value"]
    fields = {f"{name}-{pressed}": value for name, value in fields.items()}
    return table.gm.post(table.player.url + "proposals/", {button: pressed, **fields}, follow=True)


def upload(builder, change):
    document = json.loads(builder.get("export.json").getvalue())
    change(document)
    file = SimpleUploadedFile("a.json", json.dumps(document).encode())
    url = builder.client.post(builder.url + "upload/", {"file": file}).url
    preview = builder.client.get(url)
    builder.client.post(url, form_values(preview, "main form"))
    return preview


def define_attribute(builder, **fields):
    typed = {"name": "Own", "kind": "whole", **fields}
    typed = {f"attributes-15-{name}": value for name, value in typed.items()}
    return builder.edit("rules/", **{"attributes-TOTAL_FORMS": 16, **typed})


def test_levels_catalogue_entries_and_trinkets_need_nobody(player):
    player.post("attributes/st/step/", steps=1)
    skill, trait = player.add("skills", "stealth"), player.add("traits", "test-luck")
    player.post(f"traits/{trait}/modifiers/add/{Entry.objects.get(key='fickle').pk}/")
    player.edit(f"skills/{skill}/edit/", **{"row-notes": "Only at night"})
    player.add("traits", "test-elf")
    player.edit("define/items/?shelf=gear", name="Mother's letter")
    player.post(f"skills/{skill}/remove/")
    assert (purse(player), player.record.proposals.count()) == ((100 - 10 - 12 - 15, 500), 0)
    assert len(player.sheet.items) == 1


def test_a_cheaper_trait_waits_beside_its_row_until_the_gm_accepts_it(table, player):
    key = player.add("traits", "test-luck")
    table.approve()
    assert "the GM must agree" in player.get(f"traits/{key}/edit/").text
    page = player.edit(f"traits/{key}/edit/", cost="0")
    assert shown(page, f"#at-{key} .proposal") == (
        "Waiting for the GM: Edited Fortune. It would give back 15 points. Withdraw"
    )
    assert (purse(player), state(player)) == ((85, 500), "approved")
    assert "Cost: 15 →" in shown(table.gm.get("/"), "#waiting .proposed")

    decide(table, "accept")
    assert (purse(player), state(player)) == ((100, 500), "approved")
    assert not select(table.gm.get("/"), "#waiting")


def test_a_declined_proposal_is_shown_with_its_comment_until_it_is_dismissed(table, player):
    player.edit("define/items/?shelf=weapon", name="Sunblade", price="16.2")
    assert "It would cost $16.20" in shown(player.get(), "#at-pick-items .proposal")
    decide(table, "decline", reason="Not in <this> world")
    assert select(player.client.get("/"), f"#waiting a[href='{player.url}']")
    page = player.get()
    assert shown(page, ".comment") == "Declined: Added Sunblade ×1. Not in <this> world Dismiss"
    player.client.post(select(page, ".comment button")[0].attributes["formaction"])
    assert (player.sheet.items, purse(player), player.record.proposals.count()) == (
        {},
        (100, 500),
        0,
    )


def test_a_proposal_is_made_once_and_a_withdrawn_one_cannot_be_accepted(table, player):
    key = player.add("traits", "test-luck")
    for _ in range(2):
        player.edit(f"traits/{key}/edit/", cost="1")
    pk = player.record.proposals.get().pk
    assert player.post("proposals/", accept=pk).status_code == 404
    player.post(f"proposals/{pk}/withdraw/")
    stale = table.gm.post(player.url + "proposals/", {"accept": pk}, follow=True)
    assert ("withdrawn" in shown(stale, ".warning"), purse(player)) == (True, (85, 500))


def test_it_is_checked_again_when_it_is_accepted(table, player):
    player.edit("define/traits/", name="Wings", cost="40")
    assert "points" in shown(player.edit("define/traits/", name="Godhood", cost="101"), ".refusal")
    player.post("attributes/dx/level/", value=14)
    pk = player.record.proposals.get().pk
    assert not select(table.review(), "[name=accept]")
    assert "40" in shown(table.decide(accept=pk), ".refusal")
    assert player.sheet.traits == {}


def test_a_proposal_whose_row_has_changed_since_overwrites_nothing(table, player):
    key = player.add("traits", "test-luck")
    player.edit(f"traits/{key}/edit/", cost="0")
    table.as_gm.edit(f"traits/{key}/edit/", cost="20")
    refused = table.decide(accept=player.record.proposals.get().pk)
    assert ("proposed again" in shown(refused, ".refusal"), purse(player)) == (True, (80, 500))


def test_a_sheets_own_rules_and_a_skills_difficulty_are_proposals(player):
    key, before = player.add("skills", "acting"), player.sheet.character
    player.edit("rules/", **{"attributes-2-cost": "0"})
    player.edit("rules/", **{"attributes-0-base": "15"})
    player.edit(f"skills/{key}/edit/", difficulty="E")
    assert (player.sheet.character, player.record.proposals.count()) == (before, 3)


def test_an_attribute_cannot_take_the_key_of_a_row(table):
    table.player.add("traits", "curious")
    table.player.record.traits.update(key="abc123")
    Character.objects.all().update_with_revision()
    refused = define_attribute(table.player, id="abc123", base="10", cost="10")
    assert "has the same id as Curious" in shown(refused, ".refusal")


def test_a_modifier_is_taken_once_and_no_discount_by_packing(table, player):
    key = player.add("traits", "test-luck")
    for _ in range(2):
        player.post(f"traits/{key}/modifiers/add/{Entry.objects.get(key='fickle').pk}/")
    player.post(f"traits/{key}/modifiers/0/", on="on", levels="4")
    table.as_gm.edit("define/traits/", name="Either", container="alternatives")
    player.post(f"traits/{key}/pack/", container=list(player.sheet.traits)[-1])
    assert (purse(player), player.record.proposals.count()) == ((88, 500), 2)


def test_an_upload_is_one_proposal_and_pays_for_its_gear_when_accepted(table, player):
    key = player.add("items", "dagger")

    def cheapen(document):
        row = document["build"]["items"][key]
        row["entry"]["price"], row["quantity"], row["edition"] = "0", "500", "other"

    assert shown(upload(player, cheapen), "main .primary") == "Propose it to the GM"
    assert (player.sheet.items[key].count, purse(player)) == (1, (100, 480))
    decide(table, "accept")

    def restore(document):
        row = document["build"]["items"][key]
        row["entry"]["price"], row["edition"] = "20", Entry.objects.get(key="dagger").edition

    assert "That takes $10,000" in shown(upload(player, restore), ".refusal")


def test_free_ammunition_is_no_trinket(player):
    player.edit("define/items/?shelf=gear", name="Flechas")
    assert (player.sheet.items, player.record.proposals.count()) == ({}, 1)


def test_what_was_done_in_creation_is_not_undone_past_the_gm(table):
    table.player.edit("define/traits/", name="Wings", cost="0")
    (key,) = table.player.sheet.traits
    table.player.edit(f"traits/{key}/edit/", cost="40")
    table.approve()
    assert "GM's agreement" in shown(table.player.post("undo/"), ".refusal")


def test_an_unapproved_character_cannot_hand_on_what_its_player_made_up(table):
    table.approve()
    new = table.seat("Kit")
    new.edit("define/items/?shelf=weapon", name="Sunblade")
    (key,) = new.sheet.items
    refused = new.post(f"items/{key}/give/", to=table.player.record.pk)
    assert "approve the character first" in shown(refused, ".refusal")


def reprice(price):
    entry = Entry.objects.get(key="dagger")
    changed = replace(
        entry.supplement.outline, items=(replace(entry.stored, price=Decimal(price)),)
    )
    store.add_rows(entry.supplement, store.Rows.of(changed))


@pytest.mark.parametrize("in_play", [False, True])
@pytest.mark.parametrize("price", [5, 90])
def test_an_update_takes_and_gives_no_money(table, in_play, price):
    table.keep_accounts(500)
    key = table.player.add("items", "dagger")
    if in_play:
        table.approve()
    reprice(price)
    table.player.post("updates/", rows=key)
    assert (table.player.sheet.items[key].item.price, purse(table.player)) == (price, (100, 480))


def test_an_update_from_the_players_own_supplement_is_a_proposal(player):
    key = player.add("items", "dagger")
    Supplement.objects.filter(slug="medieval").update(owner=player.record.owner)
    reprice(400)
    player.post("updates/", rows=key)
    assert player.sheet.items[key].item.price == 20
    assert "It would cost $380." in shown(player.get(), ".proposal")


def test_a_files_starting_points_are_never_below_zero(builder):
    document = json.loads(builder.get("export.json").getvalue())
    file = json.dumps(document | {"ledger": {"starting_points": -30}}).encode()
    builder.client.post("/characters/import/", {"files": SimpleUploadedFile("a.json", file)})
    read = Builder(builder.client, Character.objects.latest("pk")).sheet
    assert (read.character.ledger.starting_points, read.points.budget.value) == (0, -30)


def test_money_is_kept_in_whole_cents_and_a_broken_weapon_sells_for_half(table, player):
    assert "at most 2 decimals" in table.send("award/", reason="r", money="0.0049").text
    key = player.add("items", "broadsword")
    player.post(f"items/{key}/integrity/level/", value=0)
    assert "Each sells for $100" in shown(player.get(f"items/{key}/sell/"), "form p")
    player.post(f"items/{key}/sell/")
    assert purse(player) == (100, 500 - 400 + 100)
    assert texts(player.get("versions/"), "#payments td")[2:][:4] == [
        "+$100",
        "$200",
        "−$400",
        "$100",
    ]


def test_looting_an_encounter_that_is_being_prepared_does_not_name_it(table):
    fight = EncounterPage(table, table.player, npc(table, fighter(weapon())), begin=False)
    ticks = select(table.gm.get(fight.url + "loot/"), "[name=take]")
    table.gm.post(fight.url + "loot/", {"take": [each.attributes["value"] for each in ticks]})
    stash = table.player.client.get(table.url + "stash/")
    assert ("Ambush" in stash.text, len(select(stash, ".stashed"))) == (False, 1)


def test_an_npc_is_offered_only_the_private_supplements_of_the_gm_who_edits_it(table):
    other = MembershipFactory(campaign=table.campaign, is_gm=True).user
    table.gm.post("/supplements/modern/copy/")
    secret = Entry.objects.get(key="laptop", supplement__digest="")
    record = npc(table, fighter())
    own, theirs = Builder(table.gm, record), Builder(logged_in(other), record)
    assert own.post(f"pick/items/{secret.pk}/").status_code == 200
    assert theirs.post(f"pick/items/{secret.pk}/").status_code == 404
    for path in ("pick/items/", "catalogue/"):
        assert f"{secret.pk}" not in " ".join(texts(theirs.get(path, q="laptop"), "[name=take]"))
        assert f"/{secret.pk}/" not in theirs.get(path, q="laptop").text

    # Nor does it show its new owner's to the GM who left it to them.
    Character.objects.filter(pk=record.pk).update_with_revision(owner=other)
    secret.supplement.owner = other
    secret.supplement.save()
    assert own.post(f"pick/items/{secret.pk}/").status_code == 404


def last_key(builder, section):
    return list(getattr(builder.sheet.character.build, section))[-1]


def test_a_modifier_is_not_stacked_through_containers(table, player):
    luck, fickle = player.add("traits", "test-luck"), Entry.objects.get(key="fickle").pk
    player.post(f"traits/{luck}/modifiers/add/{fickle}/")
    player.add("traits", "test-elf")
    elf = next(key for key, x in player.sheet.traits.items() if x.row.entry.container)
    player.post(f"traits/{luck}/pack/", container=elf)
    player.post(f"traits/{elf}/modifiers/add/{fickle}/")
    assert (player.sheet.traits[luck].points.value, player.record.proposals.count()) == (12, 1)


def test_accepting_releases_no_points_that_were_held(table, player):
    player.post("attributes/st/level/", value=5)
    assert "It would cost 5 points." in shown(player.edit("rules/", size="1"), ".proposal")
    decide(table, "accept")
    assert purse(player) == (95, 500)


@pytest.mark.parametrize("beside", [None, "test-elf"])
def test_accepting_an_edit_does_not_approve_the_disadvantage_that_it_edits(table, player, beside):
    if beside:
        player.add("traits", beside)
    greed, (points, _) = player.add("traits", "greed"), purse(player)
    player.edit(f"traits/{greed}/edit/", cost="-14")
    decide(table, "accept")
    assert purse(player)[0] <= points


@pytest.mark.parametrize(("price", "count", "proposals"), [("2", 2, 0), ("", 1, 1)])
def test_more_of_what_a_gm_handed_out_is_bought_if_it_has_a_price(
    table, player, price, count, proposals
):
    fields = {"name": "Elven knife", "price": price, "attacks-0-damage": "1d6"}
    table.as_gm.edit("define/items/?shelf=weapon", **fields)
    key, (_, money) = last_key(player, "items"), purse(player)
    player.post(f"items/{key}/step/", steps=1)
    assert (player.sheet.items[key].count, player.record.proposals.count()) == (count, proposals)
    assert purse(player)[1] == money - int(price or 0)


def test_a_trinket_is_reworded_at_once(player):
    player.edit("define/items/?shelf=gear", name="Leter")
    page = player.edit(f"items/{last_key(player, 'items')}/edit/", name="Letter")
    assert not select(page, ".proposal")
    assert [str(x.name.en) for x in player.sheet.items.values()] == ["Letter"]


def test_a_proposal_shows_what_it_would_cost_today(table, player):
    key = player.add("items", "dagger")
    player.edit(f"items/{key}/edit/", price="30")
    player.post(f"items/{key}/level/", value=10)
    assert "It would cost $100." in shown(player.get(), ".proposal")


@pytest.mark.parametrize("is_own", [True, False])
def test_a_supplement_that_a_player_can_edit_is_no_gms_word(table, player, is_own):
    friend = player if is_own else table.seat("Kit")
    friend.client.post("/supplements/medieval/copy/")
    supplement = friend.record.owner.supplements.get()
    supplement.campaigns.add(table.campaign)
    player.post(f"pick/items/{supplement.entries.get(kind='items', key='dagger').pk}/")
    assert (player.sheet.items, player.record.proposals.count()) == ({}, 1)
