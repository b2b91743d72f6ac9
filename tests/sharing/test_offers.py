import json
from dataclasses import replace
from decimal import Decimal
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from charsheet.characters.models import Character
from charsheet.characters.services import actions
from charsheet.formats import patches, values
from charsheet.formats.character_file import read_character
from charsheet.party.services import members
from charsheet.party.services.reviews import save_version
from charsheet.sharing.models import Offer
from charsheet.supplements.models import Entry
from rules import character as game
from rules.character import with_rows
from rules.core.text import Text
from tests.characters.test_roster import upload
from tests.formats.gcs import sheet_file
from tests.formats.test_portraits import picture
from tests.pages import Builder, select, shown, texts
from tests.play.fights import EncounterPage, npc
from tests.rules.fights import fighter, weapon
from tests.sharing.steps import give, gms_character, member_pk, offer_as_pregen


def owner_of(builder):
    return Character.objects.get(pk=builder.record.pk).owner


def all_data_of(client):
    with ZipFile(BytesIO(client.get("/accounts/data.zip").getvalue())) as archive:
        return b"".join(map(archive.read, archive.namelist()))


@pytest.mark.parametrize("is_npc", [True, False])
def test_a_pregen_is_taken_approved_as_it_stands(table, is_npc):
    ulf = gms_character(table, npc=is_npc, starting_points=200)
    ulf.post("attributes/st/level/", value=25)
    ulf.add("skills", "stealth")
    upload(ulf, picture())
    spent, url, client = (
        ulf.sheet.points.spent,
        offer_as_pregen(ulf, pitch="Big."),
        table.player.client,
    )
    assert spent > table.campaign.rules.starting_points

    listed = client.get(table.url + "offers/")
    assert shown(listed, ".offer .prose") == "Big."
    assert client.get(select(listed, ".offer img")[0].attributes["src"]).status_code == 200
    assert "Stealth" in client.get(url).text

    assert client.post(url + "take/").url == ulf.url + "play/"
    mine = Builder(client, ulf.record)
    sheet = mine.sheet
    assert (mine.record.owner, mine.record.npc) == (table.player.record.owner, False)
    assert (sheet.character.in_play, sheet.problems, sheet.points.spent) == (True, (), spent)
    assert shown(mine.get(), ".review-state") == "Approved"
    assert "Added Stealth" in mine.get("history/").text
    # The waiver is of its present size.
    assert mine.post("attributes/st/level/", value=26).status_code == 422


def test_a_pregen_is_no_way_round_the_gm(table):
    ulf = gms_character(table)
    key = ulf.add("items", "mace")
    action = ulf.record.changes.latest("pk").action_id
    table.player.client.post(offer_as_pregen(ulf) + "take/")
    mine = Builder(table.player.client, ulf.record)
    taken = mine.sheet.character

    mine.post("undo/")
    mine.post(f"history/{action}/undo/")
    assert not texts(mine.edit(f"items/{key}/edit/", weight="1"), ".refusal")
    assert (mine.sheet.character, mine.record.proposals.count()) == (taken, 1)


def test_the_second_to_tap_is_told_and_sees_what_is_left(table):
    ulf, kit = gms_character(table), table.seat("Kit")
    url = offer_as_pregen(ulf)
    offer_as_pregen(gms_character(table, "Yrsa"))
    table.player.client.post(url + "take/")
    late = kit.client.post(url + "take/")
    assert "no longer on offer" in shown(late, ".refusal")
    assert texts(late, ".offer h3") == ["Yrsa"]
    assert owner_of(ulf) == table.player.record.owner


def test_a_player_takes_one_of_those_on_offer_together(table):
    first, second = (offer_as_pregen(gms_character(table, name)) for name in ("Ulf", "Yrsa"))
    client = table.player.client
    client.post(first + "take/")
    assert not select(client.get(table.url + "offers/"), "[formaction$='take/']")
    assert "taken one of these" in shown(client.post(second + "take/"), ".refusal")
    later = offer_as_pregen(gms_character(table, "Zed"))
    assert client.post(later + "take/").status_code == 302


def test_only_a_gm_offers_pregens_and_only_their_own(table):
    assert table.player.post("pregen/").status_code == 404
    assert table.as_gm.post("pregen/").status_code == 404
    assert not Offer.objects.exists()


def test_an_offer_ends_with_its_givers_right_to_make_it(table):
    ulf, kit = gms_character(table, npc=False), table.seat("Kit")
    url = offer_as_pregen(ulf)
    table.gm.post(f"{table.url}members/{member_pk(table, kit)}/role/", {"gm": ""})
    kit.client.post(f"{table.url}members/{table.gm_member.pk}/role/")
    assert table.player.client.post(url + "take/").status_code == 422
    assert owner_of(ulf) == table.gm_member.user


def test_the_gms_notes_stay_with_the_gm(table):
    ulf = gms_character(table, kept=json.dumps({"gcs": {"notes": [{"markdown": "SECRET file"}]}}))
    ulf.post("notes/", notes="SECRET draft")
    ulf.post("notes/", notes="SECRET traitor")
    for name in ("mace", "dagger"):
        key = ulf.add("items", name)
        ulf.edit(f"items/{key}/edit/", **{"row-notes": f"SECRET {name}"})
    ulf.post(f"items/{key}/remove/")
    url, client = offer_as_pregen(ulf), table.player.client
    assert "SECRET" not in client.get(url).text

    client.post(url + "take/")
    assert b"SECRET" not in all_data_of(client)
    assert b"Added Dagger" in all_data_of(client)
    assert b"SECRET" not in client.get(ulf.url + "export.gcs").getvalue()
    table.campaign.refresh_from_db()
    assert table.campaign.notes == "Notes on Ulf:\nSECRET traitor\nMace: SECRET mace"


def npc_from_gcs(table):
    """Return an NPC whose GCS file had notes wherever a row can."""
    modifier = {"id": "m" + "B" * 16, "name": "Daily", "local_notes": "SECRET moon"}
    trait = {"id": "t" + "A" * 16, "name": "Patron", "base_points": 10, "modifiers": [modifier]}
    trait |= {"local_notes": "SECRET lich", "vtt_notes": "SECRET token"}
    ring = {"id": "e" + "C" * 16, "description": "Ring", "local_notes": "SECRET curse"}
    character = read_character(sheet_file(traits=[trait], equipment=[ring])).character
    gm, pk = table.gm_member.user, table.campaign.pk
    return Builder(
        table.gm, members.create_character(user=gm, pk=pk, character=character, npc=True)
    )


def test_the_notes_on_a_gcs_row_stay_with_the_gm(table):
    ana, client = npc_from_gcs(table), table.player.client
    (ring,) = ana.sheet.items
    ana.post(f"items/{ring}/remove/")
    url = offer_as_pregen(ana)
    assert "SECRET" not in client.get(url).text

    client.post(url + "take/")
    exported = client.get(ana.url + "export.gcs").getvalue()
    assert (b"Patron" in exported, b"SECRET" in exported) == (True, False)
    assert b"SECRET" not in all_data_of(client)
    assert ana.sheet.points.spent == 10
    table.campaign.refresh_from_db()
    assert table.campaign.notes.splitlines()[1:] == [
        f"Patron: SECRET {word}" for word in ("lich", "token", "moon")
    ]


def test_a_gm_may_send_the_notes_of_a_gcs_row_along(table):
    ana = npc_from_gcs(table)
    table.player.client.post(offer_as_pregen(ana, with_notes="on") + "take/")
    assert "SECRET lich" in table.player.client.get(ana.url + "print/").text


def test_a_gm_may_send_the_notes_along(table):
    ulf = gms_character(table, notes="Owes a debt")
    table.player.client.post(offer_as_pregen(ulf, with_notes="on") + "take/")
    assert ulf.sheet.character.profile.notes == "Owes a debt"


def test_the_gms_private_supplements_stay_private(table):
    table.gm.post("/supplements/medieval/copy/")
    private, ulf = table.gm_member.user.supplements.get(), gms_character(table)
    key = ulf.add("items", "mace")
    assert ulf.sheet.character.build.items[key].source == private.slug
    client = table.player.client
    client.post(offer_as_pregen(ulf) + "take/")
    Entry.objects.filter(supplement=private).update(edition="newer")

    row = ulf.sheet.character.build.items[key]
    assert (row.source, row.entry.name.en) == ("", "Mace")
    assert not select(client.get(ulf.url), "#updates")
    assert client.get(f"/supplements/{private.slug}/").status_code == 404


def private_supplement(table):
    """Give the GM a supplement whose dagger and mace have secrets, and return it."""
    table.gm.post("/supplements/medieval/copy/")
    private = table.gm_member.user.supplements.get()
    for entry in private.entries.filter(kind="items", key__in=["dagger", "mace"]):
        entry.data |= {"name": {"en": f"SECRET {entry.key}"}, "description": {"en": "SECRET curse"}}
        entry.save()
    return private


@pytest.mark.parametrize("with_notes", ["on", ""])
def test_a_private_row_that_it_has_lost_leaves_no_trace(table, with_notes):
    private, ulf = private_supplement(table), gms_character(table)
    ulf.add("skills", "stealth")
    key = ulf.add("items", "dagger")
    save_version(ulf.record, table.gm_member.user, ulf.sheet.character.build, {})
    ulf.post(f"items/{key}/remove/")
    ulf.post("undo/")
    ulf.post(f"items/{key}/remove/")
    assert b"SECRET curse" in all_data_of(table.gm)

    client = table.player.client
    client.post(offer_as_pregen(ulf, with_notes=with_notes) + "take/")
    data = all_data_of(client)
    assert not [x for x in ("SECRET", private.slug, key) if x.encode() in data]
    assert "Added Stealth" in client.get(ulf.url + "history/").text
    for version in ulf.record.versions.all():
        page = client.get(f"{ulf.url}versions/{version.pk}/")
        assert (page.status_code, "SECRET" in page.text) == (200, False)


def test_a_private_row_that_it_keeps_was_always_as_it_is_now(table):
    private, ulf = private_supplement(table), gms_character(table)
    key = ulf.add("items", "mace")
    added = ulf.record.changes.latest("pk").action_id
    save_version(ulf.record, table.gm_member.user, ulf.sheet.character.build, {})

    def disguise(sheet):
        row = sheet.character.build.items[key]
        entry = replace(row.entry, name=Text("Old club"), description=Text())
        return with_rows(sheet.character, "items", {key: replace(row, entry=entry)})

    actions.change(user=table.gm_member.user, pk=ulf.record.pk, edit=disguise)
    client = table.player.client
    client.post(give(ulf, member_pk(table, table.player)) + "take/")
    data = all_data_of(client)
    assert not [x for x in ("SECRET", private.slug) if x.encode() in data]
    assert b"Added Old club" in data
    # Its history still runs backwards.
    change = ulf.record.changes.get(action=added)
    document = values.dump(ulf.sheet.character, defaults=True)
    for each in ulf.record.changes.filter(pk__gte=change.pk).order_by("-pk"):
        document = patches.apply(document, each.patch, "before")
    assert values.load(game.Character, document).build.items == {}


def test_a_gms_wishes_leave_no_trace(table):
    ulf = gms_character(table, npc=False)
    key = ulf.add("skills", "stealth")
    wish = {key: game.Wish("skills", Decimal(8))}
    actions.change(
        user=ulf.record.owner, pk=ulf.record.pk, edit=lambda x: replace(x.character, wishes=wish)
    )
    assert b'"wishes"' in all_data_of(table.gm)
    table.player.client.post(offer_as_pregen(ulf) + "take/")
    assert b"wish" not in all_data_of(table.player.client).lower()


def test_a_gift_waits_for_its_recipient_alone(table):
    kit, other = table.seat("Kit"), table.seat("Zed")
    table.player.post("notes/", notes="Likes cats")
    url = give(table.player, member_pk(table, kit))
    assert other.client.post(url + "take/").status_code == 422
    assert other.client.get(url).status_code == 302
    assert owner_of(table.player) == table.player.record.owner

    kit.client.post(url + "take/")
    assert owner_of(table.player) == kit.record.owner
    assert table.player.get().status_code == 404
    assert "Likes cats" in kit.client.get(table.player.url).text
    assert f"Passed to {kit.record.owner}" in kit.client.get(table.player.url + "history/").text


def test_a_declined_gift_stays_with_its_giver_who_is_told(table):
    kit = table.seat("Kit")
    url = give(table.player, member_pk(table, kit))
    kit.client.post(url + "decline/")
    assert kit.client.post(url + "take/").status_code == 422
    assert "Declined by" in table.player.client.get(table.url + "offers/").text
    table.player.client.post(url + "withdraw/")
    assert (owner_of(table.player), Offer.objects.count()) == (table.player.record.owner, 0)


def test_a_players_gift_approves_nothing(table):
    kit = table.seat("Kit")
    table.player.post("attributes/st/level/", value=25)
    kit.client.post(give(table.player, member_pk(table, kit), approves="on") + "take/")
    sheet = table.player.sheet
    assert (sheet.character.in_play, sheet.terms.approved) == (False, None)
    assert [problem.code for problem in sheet.problems] == ["overspent"]


def test_a_gift_is_no_way_to_take_from_ones_own_supplement(table):
    kit = table.seat("Kit")
    table.approve()
    url = give(table.player, member_pk(table, kit))
    table.player.client.post("/supplements/medieval/copy/")
    table.player.record.owner.supplements.get().campaigns.add(table.campaign)
    kit.client.post(url + "take/")
    Builder(kit.client, table.player.record).pick("items", "mace")
    assert (table.player.sheet.items, table.player.record.proposals.count()) == ({}, 1)


def test_an_offer_ends_when_its_character_leaves(table):
    kit = table.seat("Kit")
    url = give(table.player, member_pk(table, kit))
    table.player.client.post(f"{table.url}characters/{table.player.record.pk}/withdraw/")
    assert kit.client.post(url + "take/").status_code == 422


def test_an_npc_in_an_encounter_is_not_given(table):
    bandit = npc(table, fighter(weapon()))
    EncounterPage(table, table.player, bandit)
    assert "in an encounter" in shown(Builder(table.gm, bandit).post("pregen/"), ".refusal")


@pytest.mark.parametrize("approves", ["on", ""])
def test_a_gm_imports_a_file_for_a_player(table, approves):
    file = SimpleUploadedFile("ulf.gcs", sheet_file())
    sent = {"file": file, "to": member_pk(table, table.player), "approves": approves}
    table.gm.post(table.url + "import-for-a-player/", sent)
    offer = Offer.objects.get()
    table.player.client.post(offer.get_absolute_url() + "take/")
    record = Character.objects.get(pk=offer.character_id)
    assert (record.owner, record.npc) == (table.player.record.owner, False)
    assert record.in_play == bool(record.approved) == bool(approves)


def test_a_bad_file_makes_no_character(table):
    sent = {"file": SimpleUploadedFile("a.gcs", b"{"), "to": member_pk(table, table.player)}
    assert table.gm.post(table.url + "import-for-a-player/", sent).status_code == 422
    assert Character.objects.count() == 1


def test_a_gift_shows_at_home_and_on_the_party_tab(table):
    kit = table.seat("Kit")
    url = give(table.player, member_pk(table, kit))
    for page in (kit.client.get("/"), kit.client.get(table.url)):
        assert shown(page, f"[formaction='{url}take/']") == "Accept"
    assert not select(table.seat("Zed").client.get(table.url), "#offers")
