"""Accounts. From the Medieval catalogue: a dagger is 20, a broadsword 400, an arrow 1."""

from decimal import Decimal

import pytest

from charsheet.campaigns.models import Campaign
from charsheet.characters.display.review_status import review_state
from charsheet.characters.models import Character
from charsheet.supplements import store
from charsheet.supplements.models import Entry, Supplement
from tests.pages import form_values, shown, texts


@pytest.fixture
def player(table):
    table.keep_accounts(500)
    return table.player


@pytest.fixture
def playing(table, player):
    table.approve()
    return player


def money(builder):
    return builder.sheet.character.play.money


def state(builder):
    return review_state(Character.objects.get(pk=builder.record.pk), builder.sheet)


def refusal(response):
    return shown(response, ".refusal")


def test_while_it_is_created_gear_comes_out_of_the_starting_money(table, player):
    sword, dagger = player.add("items", "broadsword"), player.add("items", "dagger")
    player.post(f"items/{dagger}/level/", value="6")
    assert (money(player), [x.code for x in player.sheet.problems]) == (-20, ["money_overspent"])
    assert "$20 more" in texts(player.post("submit/"), ".refusal")[0]
    player.post(f"items/{sword}/remove/")
    assert money(player) == 380
    table.keep_accounts(600)
    assert money(player) == 480


def test_in_play_buying_needs_the_money_and_a_sale_brings_the_campaigns_share(table, playing):
    sword = playing.add("items", "broadsword")
    assert (
        refusal(playing.pick("items", "broadsword")) == "That takes $400, and there is only $100."
    )
    assert "only $100" in refusal(playing.post(f"items/{sword}/step/", steps=1))
    playing.post(f"items/{sword}/sell/")
    assert (money(playing), playing.sheet.items) == (300, {})
    table.send("settings/", sale_percent=25)
    arrows = playing.add("items", "arrows")
    playing.post(f"items/{arrows}/sell/", count=10)
    playing.post(f"items/{arrows}/sell/", count=4, discard="")
    playing.post(f"items/{arrows}/remove/")
    assert money(playing) == 300 - 20 + 2.5


def test_what_was_fired_is_paid_for_again_and_cannot_be_taken_back_to_the_shop(playing):
    arrows = playing.add("items", "arrows")
    playing.post(f"items/{arrows}/level/", value=30)
    bought = playing.record.changes.latest("pk").action_id
    playing.post(f"items/{arrows}/level/", value="2")
    assert "changed again" in refusal(playing.post(f"history/{bought}/undo/"))
    playing.post(f"items/{arrows}/level/", value=5)
    assert money(playing) == 500 - 33


def test_only_a_gm_raises_money_or_conjures_rounds(table, playing):
    bow = playing.add("items", "hunting-bow")
    left = money(playing)
    assert "only lower it" in refusal(playing.post("money/", value="9999"))
    assert "only lower it" in refusal(playing.post("points/award/", money="5"))
    assert "Add Arrows" in refusal(playing.post(f"items/{bow}/spare/", value="50"))
    playing.post("money/", value=left - 1)
    table.as_gm.post("points/award/", money="11")
    assert money(playing) == left + 10


def test_a_catalogue_sword_is_bought_at_once_and_a_custom_or_altered_one_is_proposed(playing):
    sword = playing.add("items", "broadsword")
    playing.edit(f"items/{sword}/edit/", price="450")
    playing.edit("define/items/?shelf=weapon", name="Sword", price="10")
    assert (state(playing), money(playing)) == ("approved", 100)
    costs = [each.partition("cost ")[2] for each in texts(playing.get(), ".proposal")]
    assert sorted(costs) == ["$10. Withdraw", "$50. Withdraw"]
    playing.post(f"items/{sword}/sell/")
    assert (state(playing), money(playing)) == ("approved", 300)


def test_what_a_gm_hands_out_needs_no_approval_to_use_or_to_buy_more_of(table, playing):
    table.send("award/", reason="A reward", money="7", item="Moonstone", entry="own", quantity=2)
    (key,) = playing.sheet.items
    assert (state(playing), money(playing), playing.sheet.items[key].count) == ("approved", 507, 2)
    table.as_gm.edit(f"items/{key}/edit/", price="1")
    playing.post(f"items/{key}/use/")
    assert (state(playing), playing.sheet.items[key].count) == ("approved", 1)
    playing.post(f"items/{key}/level/", value="9")
    assert (playing.sheet.items[key].count, money(playing)) == (9, 507 - 2 - 8)


def test_a_gm_may_award_from_a_supplement_that_the_players_lack(table, playing):
    table.gm.post("/supplements/modern/copy/")
    entry = Entry.objects.get(key="laptop", supplement__digest="")
    table.send("award/", reason="Found", item="laptop", entry=entry.pk)
    assert ([x.name.en for x in playing.sheet.items.values()], playing.sheet.problems) == (
        ["Laptop"],
        (),
    )


def test_using_the_last_one_takes_its_row(playing):
    key = playing.add("items", "day-s-rations")
    playing.post(f"items/{key}/level/", value="2")
    playing.post(f"items/{key}/use/")
    assert playing.sheet.items[key].count == 1
    playing.post(f"items/{key}/use/")
    assert (playing.sheet.items, state(playing)) == ({}, "approved")


def test_restoring_a_version_leaves_gear_and_money_alone(table, player):
    dagger = player.add("items", "dagger")
    table.approve()
    player.post(f"items/{dagger}/sell/")
    player.add("skills", "stealth")
    player.post(f"versions/{player.record.versions.get().pk}/restore/")
    assert (player.sheet.rows, money(player)) == ({}, 490)


def test_what_came_from_elsewhere_waits_for_its_review(table, playing):
    own = playing.add("items", "dagger")
    playing.client.post(f"{table.url}characters/{playing.record.pk}/withdraw/")
    playing.post("money/", value="1480")
    found = playing.add("items", "broadsword")
    playing.client.post(table.url + "characters/add/", {"character": playing.record.pk})
    assert (state(playing), playing.sheet.spendable_money) == ("changed", 480)
    assert found not in playing.sheet.items
    assert playing.post(f"items/{own}/sell/").status_code == 200
    assert all(each in table.review().text for each in ("Broadsword ×1", "Money +$1,000"))
    table.approve()
    assert (state(playing), playing.sheet.spendable_money) == ("approved", 1490)


def test_a_character_that_is_brought_in_starts_from_the_campaigns_money(table, player):
    player.add("items", "dagger")
    player.post("duplicate/")
    copy = player.record.owner.characters.get(campaign=None)
    player.client.post(copy.get_absolute_url() + "money/", {"value": "9000"})
    player.client.post(table.url + "characters/add/", {"character": copy.pk})
    assert shown(player.client.get(copy.get_absolute_url()), "#money") == "480"


def test_the_catalogue_buys_in_quantities_and_shows_what_is_left(playing):
    pk = Entry.objects.get(key="arrows").pk
    ticked = {"take": pk, f"detail-{pk}": "45"}
    assert shown(playing.get("catalogue/", **ticked), "#money-left b") == "$500 → $455"
    assert "not a number" in refusal(playing.get("catalogue/", **{**ticked, f"detail-{pk}": "x"}))
    playing.post("catalogue/", add="", **ticked)
    assert texts(playing.get("versions/"), "#payments td")[1:4] == ["$455", "−$45", "$455"]


def test_without_accounts_paying_is_a_choice(table):
    player, pk = table.player, Entry.objects.get(key="dagger").pk
    player.post("money/", value="30")
    player.post("catalogue/", add="", take=pk)
    player.post("catalogue/", add="", take=pk, pay="on")
    assert "only $10" in refusal(player.post("catalogue/", add="", take=pk, pay="on"))
    assert (money(player), len(player.sheet.items)) == (10, 2)


@pytest.mark.parametrize("slug", ["medieval", "magic", "modern", "science-fiction"])
def test_a_new_campaign_starts_with_money_that_its_archetypes_kits_fit(client, user, slug):
    setting = Supplement.objects.get(slug=slug)
    form = form_values(client.get("/campaigns/new/")) | {"name": "N", "supplements": [setting.pk]}
    client.post("/campaigns/new/", form)
    kits = (each.items.values() for each in store.load(setting).templates)
    dearest = max(sum(row.entry.price * row.quantity for row in kit) for kit in kits)
    assert dearest <= Campaign.objects.get().rules.starting_money == setting.outline.starting_money


def test_what_was_done_before_accounts_were_kept_cannot_be_undone_into_them(table):
    player = table.player
    player.post(f"items/{player.add('items', 'broadsword')}/remove/")
    table.keep_accounts(500)
    assert "outside this campaign's accounts" in refusal(player.post("undo/"))


def latest_action(builder):
    return builder.record.changes.latest("pk").action_id


def test_a_price_cannot_be_put_back_on_more_swords_than_it_was_taken_off(table, playing):
    playing = table.as_gm
    sword = playing.add("items", "broadsword")
    playing.edit(f"items/{sword}/edit/", price="0")
    cheapened = latest_action(playing)
    playing.post(f"items/{sword}/level/", value=10)
    multiplied = latest_action(playing)
    assert "changed again" in refusal(playing.post(f"history/{cheapened}/undo/"))

    playing.post(f"history/{multiplied}/undo/")
    back_to_one = latest_action(playing)
    playing.post(f"history/{cheapened}/undo/")
    assert "changed again" in refusal(playing.post(f"history/{back_to_one}/undo/"))
    playing.post(f"items/{sword}/sell/")
    assert money(playing) == 300


def test_only_a_gm_refunds_what_was_bought_before_an_approval(table, player):
    player.add("items", "broadsword")
    bought = latest_action(player)
    table.approve()
    assert "Sell it" in refusal(player.post(f"history/{bought}/undo/"))
    table.as_gm.post(f"history/{bought}/undo/")
    assert money(player) == 500


def test_the_stepper_does_not_throw_away_a_sword_that_was_paid_for(playing):
    sword = playing.add("items", "broadsword")
    assert "Sell or discard" in refusal(playing.post(f"items/{sword}/step/", steps=-1))


def test_spare_rounds_from_elsewhere_show_in_the_review(table, playing):
    bow = playing.add("items", "hunting-bow")
    playing.client.post(f"{table.url}characters/{playing.record.pk}/withdraw/")
    playing.post(f"items/{bow}/spare/", value="500")
    playing.client.post(table.url + "characters/add/", {"character": playing.record.pk})
    assert playing.sheet.items[bow].state.spare == 0
    assert "spare rounds 0 → 500" in shown(table.review(), ".proposed")


@pytest.mark.parametrize(("percent", "brings"), [(33, "0.49"), (99, "1.48")])
def test_a_sale_rounds_down_to_the_cent(table, player, percent, brings):
    """Of $1.50, those shares are 49.5 cents and 148.5."""
    table.send("settings/", sale_percent=percent)
    player.edit("define/items/?shelf=gear", name="Candle", price="1.5")
    table.approve()
    (key,) = player.sheet.items
    player.post(f"items/{key}/sell/")
    assert money(player) == Decimal("498.50") + Decimal(brings)


def test_what_was_changed_and_put_back_while_away_is_still_its_own(table, playing):
    own = playing.add("items", "dagger")
    playing.client.post(f"{table.url}characters/{playing.record.pk}/withdraw/")
    playing.edit(f"items/{own}/edit/", price="900")
    playing.post("undo/")
    playing.client.post(table.url + "characters/add/", {"character": playing.record.pk})
    assert (state(playing), playing.post(f"items/{own}/sell/").status_code) == ("approved", 200)
