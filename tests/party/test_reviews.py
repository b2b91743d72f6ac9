import pytest

from charsheet.characters.models import Action, Character
from tests.pages import Builder, select, shown, texts


def test_both_home_pages_show_what_is_waiting_and_comments_stand_in_place(table):
    player = table.player
    key = player.add("skills", "stealth")
    player.post("submit/")
    assert "Bruna" in shown(table.gm.get("/"), "#waiting")

    assert "at least one comment" in shown(table.decide(**{"return": ""}), ".refusal")
    table.decide(**{"return": "", f"on-{key}": "Higher", "on-": "Nearly"})
    assert texts(table.gm.get("/"), "#waiting") == []
    assert "Bruna" in shown(player.client.get("/"), "#waiting")
    assert shown(player.get(), f"#at-{key} .comment").endswith(": Higher")
    assert shown(player.get(), "#sheet > .comment").endswith(": Nearly")

    table.approve()
    assert (texts(player.get(), ".comment"), player.sheet.character.in_play) == ([], True)


def test_a_second_review_shows_only_what_was_bought(table):
    player = table.player
    key = player.add("skills", "architecture")
    player.post(f"skills/{key}/level/", value="13")
    gun, pack = player.add("items", "service-pistol"), player.add("items", "backpack")
    table.approve()
    player.post("pools/hp/step/", steps="-1")
    player.post(f"attacks/{gun}-0/fire/", rounds="2")
    player.post(f"items/{gun}/pack/", container=pack)
    assert shown(player.get(), ".review-state") == "Approved"
    player.post(f"skills/{key}/level/", value="15")
    assert shown(player.get(), ".review-state") == "Changed since approval"
    assert texts(table.review(), "#changed label") == ["Architecture IQ+3 → IQ+5, +8"]


def test_an_approval_is_of_the_version_that_the_gm_saw(table):
    page = table.review()
    table.player.post("attributes/st/step/", steps="1")
    refused = table.decide(page, approve="", **{"on-": "Kept"})
    assert "changed while you were looking" in shown(refused, ".refusal")
    assert (texts(refused, "#changed label"), shown(refused, "#id_on-")) == (
        ["ST 10 → 11, +10"],
        "Kept",
    )
    assert not table.player.record.versions.exists()

    table.player.post("pools/hp/step/", steps="-1")
    assert table.decide(refused, approve="").status_code == 302


def test_the_audit_names_each_kind_of_trouble(table):
    player = table.player
    table.send(
        "settings/", disadvantage_limit="5", quirk_limit="0", attribute_cap="15", skill_cap="14"
    )
    player.post("attributes/dx/level/", value="17")
    player.add("skills", "stealth")
    player.add("traits", "proud")
    player.edit(f"traits/{player.add('traits', 'greed')}/edit/", cost="-20")
    player.edit("define/traits/", name="Wings", cost="1")
    assert texts(table.review(), "#unwaived .words") == [
        "21 points over the budget.",
        "Disadvantages give 20 points, and the limit is 5.",
        "Quirks: 1, and the limit is 0.",
        "DX is above the campaign's cap of 15.",
        "Stealth is above the campaign's cap of 14.",
    ]
    assert texts(table.review(), "#findings li") == [
        "Greed differs from its catalogue. Cost: -15 → -20",
        "Wings is a custom entry. Cost: 1",
    ]


def test_a_problem_blocks_until_it_is_waived_and_the_waiver_does_not_grow(table):
    player = table.player
    player.post("attributes/dx/level/", value="16")
    assert "20 points over" in shown(player.post("submit/"), ".refusal")
    assert "20 points over" in shown(table.decide(approve=""), "#review > .refusal")
    assert not player.record.versions.exists()
    table.decide(waive="overspent:points")
    assert player.post("submit/").status_code == 200
    table.approve()
    assert player.post("attributes/st/step/", steps="1").status_code == 422


def test_points_given_back_in_play_wait_for_approval(table):
    player = table.player
    player.post("attributes/dx/level/", value="15")
    table.approve()
    player.post("attributes/dx/step/", steps="-1")
    assert shown(player.pick("traits", "greed"), "#unspent") == "0"
    assert (
        shown(player.post("attributes/st/step/", steps="1"), ".refusal")
        == "Needs 10 points, 0 left."
    )
    table.approve()
    assert shown(player.get(), "#unspent") == "35"


def test_an_approved_version_is_viewed_and_restored_without_touching_play(table):
    player = table.player
    player.add("skills", "stealth")
    table.approve()
    approved, version = player.sheet.character.build, player.record.versions.get()
    player.post("attributes/st/step/", steps="1")
    player.post("pools/fp/step/", steps="-1")
    assert texts(player.get(f"versions/{version.pk}/"), ".change") == ["ST 11 → 10, -10"]
    player.post(f"versions/{version.pk}/restore/")
    assert (player.sheet.character.build, player.sheet.character.play.damage) == (
        approved,
        {"fp": 1},
    )


def test_an_award_reaches_everyone_ticked_and_shows_in_the_ledger(table):
    other = table.seat("Inés")
    table.send("award/", points="3", reason="The crypt")
    table.send("award/", points="2", reason="Good play", characters=[other.record.pk])
    assert [each.sheet.points.unspent for each in (table.player, other)] == [103, 105]
    assert texts(other.get("versions/"), ".parts tbody th")[1:] == [
        "Award: The crypt",
        "Award: Good play",
    ]


@pytest.mark.parametrize(
    ("path", "data"),
    [
        ("points/award/", {"points": "5"}),
        ("points/starting/", {"value": "500"}),
        ("state/", {"in_play": "true"}),
    ],
)
def test_a_player_cannot_change_the_budget_or_start_play(table, path, data):
    assert "only a GM" in shown(table.player.post(path, **data), ".refusal")


def test_a_player_cannot_change_the_budget_by_undo(table):
    player = table.player
    player.client.post(f"{table.url}characters/{player.record.pk}/withdraw/")
    player.post("points/award/", points="-5")
    player.client.post(table.url + "characters/add/", {"character": player.record.pk})
    assert "only a GM" in shown(player.post("undo/"), ".refusal")

    table.send("award/", points="-5", reason="Cheating")
    penalty = Action.objects.latest("pk")
    assert player.post(f"history/{penalty.pk}/undo/").status_code == 404
    table.as_gm.post(f"history/{penalty.pk}/undo/")
    assert player.sheet.points.unspent == 100


def test_a_player_cannot_double_an_award_by_copying(table):
    table.send("award/", points="30", reason="The crypt")
    table.player.post("duplicate/")
    copy = Builder(table.player.client, Character.objects.latest("pk"))
    assert copy.sheet.points.unspent == 130
    copy.client.post(table.url + "characters/add/", {"character": copy.record.pk})
    assert copy.sheet.points.unspent == 100


def test_leaving_and_coming_back_does_not_reopen_creation(table):
    player = table.player
    player.post("attributes/dx/level/", value="15")
    table.approve()
    player.client.post(f"{table.url}characters/{player.record.pk}/withdraw/")
    player.post("attributes/dx/level/", value="10")
    player.client.post(table.url + "characters/add/", {"character": player.record.pk})
    assert (player.sheet.character.in_play, player.sheet.points.unspent) == (True, 0)


def test_using_things_up_by_hand_needs_no_approval(table):
    arrows = table.player.add("items", "arrows")
    table.approve()
    table.player.post(f"items/{arrows}/step/", steps="-1")
    page = table.player.get(open=arrows)
    assert (shown(page, f"#level-{arrows}"), shown(page, ".review-state")) == ("19", "Approved")


def test_a_party_award_is_not_undone_for_one_who_has_left(table):
    other = table.seat("Inés")
    table.send("award/", points="3", reason="The crypt")
    table.gm.post(f"{table.url}characters/{other.record.pk}/withdraw/")
    (offer,) = select(table.as_gm.post("undo/"), ".refusal button")
    table.gm.post(offer.attributes["formaction"])
    assert [each.sheet.points.unspent for each in (table.player, other)] == [100, 103]


def test_a_review_shows_how_a_row_was_edited_and_an_approval_keeps_its_comments(table):
    key = table.player.add("items", "mace")
    table.approve()
    table.as_gm.edit(f"items/{key}/edit/", weight="1", **{"row-label": "Thumper"})
    assert texts(table.review(), "#changed small") == ["Mace → Thumper · Weight: 1.8 kg → 1 kg"]
    table.decide(approve="", **{f"on-{key}": "Just this once"})
    assert shown(table.player.get(), f"#at-{key} .comment").endswith("Just this once")


def test_lines_that_changed_while_the_gm_was_looking_are_marked(table):
    table.player.post("attributes/st/step/", steps="1")
    page = table.review()
    table.player.post("attributes/ht/step/", steps="1")
    assert texts(table.decide(page, approve=""), "#changed mark") == ["HT 10 → 11, +10"]


def test_the_audit_shows_a_changed_formula_even_in_a_first_review(table):
    table.player.edit("rules/", size="2", **{"attributes-1-base": "14"})
    expected = "The sheet has rules of its own. DX: Formula 10 → 14 · Size modifier 0 → 2"
    assert texts(table.review(), "#findings li") == [expected]


def test_all_problems_are_waived_at_once(table):
    table.send("settings/", attribute_cap="15")
    table.player.post("attributes/dx/level/", value="16")
    table.decide(waive=select(table.review(), "#audit .spread > button")[0].attributes["value"])
    assert (len(table.player.sheet.all_problems), table.player.sheet.problems) == (2, ())


def test_a_second_return_keeps_the_comments_that_are_not_fixed(table):
    player = table.player
    stealth, knife = player.add("skills", "stealth"), player.add("skills", "knife")
    table.decide(**{"return": "", f"on-{stealth}": "Higher", f"on-{knife}": "Why?", "on-": "Age"})
    player.post(f"skills/{stealth}/step/", steps="1")
    table.decide(**{"return": "", "on-st": "Weak"})
    words = [each.partition(": ")[2] for each in texts(player.get(), ".comment")]
    assert sorted(words) == ["Age", "Weak", "Why?"]

    table.decide(
        **{"return": ""}, fixed=[c.pk for c in player.record.comments.exclude(anchor=knife)]
    )
    player.post(f"skills/{knife}/remove/")
    assert shown(player.get(), ".comment") == f"Knife · {table.gm_member.user.username}: Why?"


def test_an_approved_total_may_pass_32_bits(table):
    key = table.player.add("traits", "greed")
    table.player.edit(f"traits/{key}/edit/", cost_per_level="1000000")
    table.player.post(f"traits/{key}/level/", value="10000")
    table.decide(waive="overspent:points")
    table.approve()
    assert table.player.record.versions.get().spent > 2**32


def test_packing_a_thing_does_not_fix_the_comment_on_it(table):
    mace, pack = table.player.add("items", "mace"), table.player.add("items", "backpack")
    table.decide(**{"return": "", f"on-{mace}": "No weapons"})
    table.player.post(f"items/{mace}/pack/", container=pack)
    assert not select(table.review(), "[name=fixed][checked]")
