from datetime import date
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from PIL import Image

from charsheet.campaigns.models import Campaign
from charsheet.core import quotas
from charsheet.core.errors import NotFound
from charsheet.journal import services
from charsheet.journal.models import Entry, Picture
from charsheet.party.services import members
from tests.factories import MembershipFactory
from tests.formats.test_portraits import picture
from tests.journal.pages import choose_readers, titles, url_of, write
from tests.pages import HTMX, form_values, select, texts
from tests.table import logged_in


def calls(builder):
    html = render_to_string("journal/calls.html", {"user": builder.record.owner})
    return html.count("<a ")


def calls_revision(table):
    return Campaign.objects.get(pk=table.campaign.pk).calls_revision


def picture_url(entry):
    return url_of(entry, f"{entry.picture_digest}.webp")


def test_entries_are_markdown_with_the_latest_date_first(table):
    write(table, table.gm, "Later", date="2026-03-15", text="## Day\n\n<script>x</script>")
    write(table, table.gm, "Sooner", date="2026-03-14")
    page = table.gm.get(table.url + "journal/")
    assert titles(table, table.gm) == ["Later", "Sooner"]
    assert texts(page, ".markdown :is(h2, p)") == ["Day", "<script>x</script>"]


def test_a_hidden_entry_and_its_picture_are_in_no_page_or_poll_of_a_player(table):
    entry, player = write(table, table.gm, "Traitor", text="Traitor", image=picture()), table.player
    choose_readers(table, entry, table.seat("Inés"))
    calls_url = f"/calls/{player.record.owner_id}/"
    for url in ("/", calls_url, *(table.url + tab for tab in ("", "table/", "stash/", "journal/"))):
        for headers in ({}, HTMX):
            page = player.client.get(url, {"seen": 1}, headers=headers)
            assert page.status_code == 200
            assert "Traitor" not in page.text
            assert entry.picture_digest not in page.text
    for url in (picture_url(entry), *(url_of(entry, x) for x in ("edit/", "readers/", "delete/"))):
        assert player.client.get(url).status_code == 404
    assert table.gm.get(picture_url(entry)).status_code == 200


def test_a_reveal_calls_each_player_until_they_open_the_journal(table):
    entry, fellow = write(table, table.gm, "Map"), table.seat("Inés")
    hidden = calls_revision(table)
    assert calls(table.player) == 0
    table.gm.post(url_of(entry, "reveal/"))
    revealed = calls_revision(table)
    assert (calls(table.player), calls(fellow)) == (1, 1)
    assert titles(table, table.player.client) == ["Map"]
    assert (calls(table.player), calls(fellow)) == (0, 1)
    assert len({hidden, revealed, calls_revision(table)}) == 3
    table.gm.post(url_of(entry, "reveal/"))
    assert calls(table.player) == 0


def test_an_open_journal_is_told_of_a_reveal(table):
    entry, client = write(table, table.gm, "Map"), table.player.client
    poll = select(client.get(table.url + "journal/"), "#poll")[0].attributes["hx-get"]
    assert client.get(poll, headers=HTMX).status_code == 204
    table.gm.post(url_of(entry, "reveal/"))
    assert texts(client.get(poll, headers=HTMX), "article h2") == ["Map"]


def test_an_old_entry_stays_on_top_for_those_it_was_just_revealed_to(table):
    old = write(table, table.gm, "Old", date="2020-01-01")
    write(table, table.player.client, "Recent")
    table.gm.post(url_of(old, "reveal/"))
    assert [titles(table, table.player.client) for _ in range(2)] == [["Old", "Recent"]] * 2


def test_chosen_players_read_it_and_are_not_told_of_each_other(table):
    entry = write(table, table.gm, "Letter", image=picture())
    fellow, other = table.seat("Inés"), table.seat("Kit")
    choose_readers(table, entry, table.player, fellow)
    assert [titles(table, x.client) for x in (fellow, other)] == [["Letter"], []]
    name = fellow.record.owner.username
    assert name in texts(table.gm.get(table.url + "journal/"), ".byline")[0]
    assert name not in texts(table.player.client.get(table.url + "journal/"), ".byline")[0]
    assert fellow.client.get(picture_url(entry)).status_code == 200


def test_hiding_it_again_takes_the_entry_its_picture_and_its_call(table):
    entry = write(table, table.gm, "Map", image=picture(), for_party="")
    assert calls(table.player) == 1
    choose_readers(table, entry)
    assert (calls(table.player), titles(table, table.player.client)) == (0, [])
    assert table.player.client.get(picture_url(entry)).status_code == 404


def test_a_player_ticked_beside_the_party_is_not_taken_for_either(table):
    entry = write(table, table.gm, "Letter")
    assert choose_readers(table, entry, table.player, party="on").status_code == 422
    assert titles(table, table.player.client) == []


def test_a_stale_choice_of_readers_keeps_another_gms(table):
    entry, fellow = write(table, table.gm, "Letter"), table.seat("Inés")
    stale = table.gm.get(url_of(entry, "readers/"))
    choose_readers(table, entry, fellow)
    choose_readers(table, entry, table.player, page=stale)
    assert [titles(table, x.client) for x in (table.player, fellow)] == [["Letter"]] * 2


def test_a_newcomer_reads_the_partys_and_a_leaver_loses_their_secrets(table):
    write(table, table.gm, "Map", for_party="")
    choose_readers(table, write(table, table.gm, "Letter"), table.player)
    user = table.player.record.owner
    members.leave(user=user, pk=table.campaign.pk)
    assert calls(table.player) == 0
    members.join(user=user, invitation=table.campaign.invitation)
    assert titles(table, table.player.client) == ["Map"]


def test_a_former_gm_loses_the_hidden_entries_that_they_wrote(table):
    member = MembershipFactory(campaign=table.campaign, is_gm=True)
    client = logged_in(member.user)
    entry = write(table, client, "Plot")
    members.set_gm(user=member.user, pk=table.campaign.pk, member_pk=member.pk, is_gm=False)
    assert (titles(table, client), titles(table, table.gm)) == ([], ["Plot"])
    assert client.get(url_of(entry, "edit/")).status_code == 404


def test_what_a_former_gm_saves_as_hidden_comes_back_to_them_unpublished(table):
    member = MembershipFactory(campaign=table.campaign, is_gm=True)
    client, url, pk = logged_in(member.user), table.url + "journal/new/", table.campaign.pk
    typed = form_values(client.get(url)) | {"title": "Plot", "text": "The duke did it"}
    members.set_gm(user=table.gm_member.user, pk=pk, member_pk=member.pk, is_gm=False)
    refused = client.post(url, typed)
    assert "no longer a GM" in texts(refused, ".refusal")[0]
    assert form_values(refused)["text"].strip() == "The duke did it"
    with pytest.raises(NotFound):
        services.write(user=member.user, pk=pk, words=services.Words("Plot", date(2026, 3, 1), ""))
    assert not Entry.objects.exists()


def test_what_a_new_gm_began_for_the_party_goes_to_the_party(table):
    client, url, fellow = table.player.client, table.url + "journal/new/", table.seat("Inés")
    typed = form_values(client.get(url)) | {"title": "Diary"}
    table.player.record.owner.memberships.update(is_gm=True)
    client.post(url, typed)
    assert titles(table, fellow.client) == ["Diary"]


def test_a_players_entry_is_for_the_party_and_only_they_reword_it(table):
    fellow = table.seat("Inés")
    entry = write(table, table.player.client, "Diary")
    assert (calls(table.player), calls(fellow), titles(table, fellow.client)) == (0, 1, ["Diary"])
    statuses = [
        [client.get(url_of(entry, path)).status_code for path in ("edit/", "readers/", "delete/")]
        for client in (table.player.client, fellow.client, table.gm)
    ]
    assert statuses == [[200, 404, 200], [404, 404, 404], [404, 404, 200]]


def test_a_stale_edit_keeps_what_another_changed_or_asks(table):
    entry = write(table, table.gm, "Map", text="Old")
    url = url_of(entry, "edit/")
    stale = form_values(table.gm.get(url))
    table.gm.post(url, stale | {"text": "Theirs"})
    table.gm.post(url, stale | {"title": "Chart"})
    refused = table.gm.post(url, stale | {"text": "Mine"})
    assert list(Entry.objects.values_list("title", "text")) == [("Chart", "Theirs")]
    assert (refused.status_code, form_values(refused)["text"].strip()) == (422, "Mine")


def test_a_picture_is_kept_replaced_or_removed_but_never_unseen(table):
    url = url_of(write(table, table.gm, "Map", image=picture()), "edit/")
    stale = form_values(table.gm.get(url))
    table.gm.post(url, stale | {"picture": SimpleUploadedFile("b.png", picture((4800, 1200)))})
    table.gm.post(url, stale | {"title": "Chart"})
    refused = table.gm.post(url, stale | {"remove_picture": "on"})
    assert "changed elsewhere" in texts(refused, ".refusal")[0]
    served = table.gm.get(picture_url(Entry.objects.get()))
    assert Image.open(BytesIO(served.content)).size == (2400, 600)
    table.gm.post(url, form_values(refused))
    assert (Entry.objects.get().picture_digest, Picture.objects.count()) == ("", 0)


@pytest.mark.parametrize(
    "wrong", [{"title": ""}, {"date": "soon"}, {"picture": SimpleUploadedFile("a.png", b"words")}]
)
def test_a_refused_entry_keeps_its_text(table, wrong):
    typed = {"title": "Map", "date": "2026-03-14", "text": "Long story"}
    refused = table.gm.post(table.url + "journal/new/", typed | wrong)
    assert (refused.status_code, len(texts(refused, ".refusal"))) == (422, 1)
    assert (form_values(refused)["text"].strip(), Entry.objects.count()) == ("Long story", 0)


def test_a_picture_past_the_quota_stores_nothing(table, monkeypatch):
    monkeypatch.setattr(quotas, "PICTURES_OF_A_JOURNAL", 1)
    for title in ("First", "Second"):
        write(table, table.gm, title, image=picture())
    assert titles(table, table.gm) == ["First"]


def test_deleting_takes_the_picture_and_the_call(table):
    entry = write(table, table.gm, "Map", image=picture(), for_party="")
    table.gm.post(url_of(entry, "delete/"))
    assert (Entry.objects.count(), Picture.objects.count(), calls(table.player)) == (0, 0, 0)


def test_a_long_journal_has_pages_and_a_save_returns_to_its_entry(
    table, django_assert_max_num_queries
):
    gm, pk = table.gm_member.user, table.campaign.pk
    first, *_ = [
        services.write(user=gm, pk=pk, words=services.Words(str(day), date(2026, 3, day), ""))
        for day in range(1, 22)
    ]
    with django_assert_max_num_queries(12):
        assert len(titles(table, table.gm)) == 20
    assert texts(table.gm.post(url_of(first, "reveal/"), follow=True), "article h2") == ["1"]
