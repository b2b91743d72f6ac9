from tests.pages import select, shown, texts
from tests.play.fights import equip
from tests.rules.fights import fighter, gun, weapon


def test_it_shows_the_thresholds_and_no_build_controls(builder):
    builder.post("attributes/st/level/", value="12")
    page = builder.get("play/")
    assert shown(page, "#at-pool-hp .thresholds") == (
        "Reeling ≤ 3 Collapsing ≤ 0 Dying ≤ -12 Dead ≤ -60"
    )
    assert not select(page, ".adding, #raise-st")


def test_an_injury_is_noted_as_a_wound_and_heals_oldest_first(builder):
    builder.post("play/injure/", damage="2", place="arm")
    page = builder.post("play/injure/", damage="6", place="torso")
    assert texts(page, "#wounds li > span") == ["Light · Arms", "Serious · Torso"]
    assert (shown(page, "#level-pool-hp"), shown(page, "#move")) == ("2", "3")
    page = builder.post("play/heal/", amount="3")
    assert (texts(page, "#wounds li > b"), shown(page, "#level-pool-hp")) == (["5"], "5")
    assert shown(builder.post("play/wounds/heal/", wound="0:5"), "#level-pool-hp") == "10"
    assert builder.post("play/wounds/heal/", wound="0:5").status_code == 422


def test_the_campaign_sets_the_wound_track(table):
    table.send("settings/", light="1", serious="4", lethal="0")
    page = table.player.post("play/injure/", damage="1", place="arm")
    assert shown(page, ".track") == "Light ■ Serious □□□□"
    assert "Light · Arms 1" in shown(table.gm.get(table.url + "board/"), "#board-pools")


def test_in_a_campaign_only_a_gm_sets_conditions(table):
    assert table.player.post("play/conditions/stunned/", on="true").status_code == 422
    assert shown(table.as_gm.post("play/conditions/stunned/", on="true"), "#dodge") == "4"
    assert shown(table.player.get("play/"), "#active-effects") == "Stunned"
    assert table.as_gm.post("play/conditions/sleepy/", on="true").status_code == 422


def test_a_posture_lowers_the_defenses_and_the_move(builder):
    page = builder.post("play/posture/", value="prone")
    assert (shown(page, "#dodge"), shown(page, "#move")) == ("5", "1")


def test_ammunition_and_repair(builder):
    equip(builder, fighter(gun(), weapon(entry={"integrity": 6}), state={"loaded": 4, "spare": 5}))
    assert shown(builder.post("play/items/i0/reload/"), ".loaded") == "9 / 12"
    builder.post("play/items/i1/integrity/level/", value="0")
    assert shown(builder.post("play/items/i1/repair/"), "#level-integrity-i1") == "6"


def test_a_mistyped_figure_is_refused_beside_its_control(builder):
    page = builder.post("play/injure/", damage="lots")
    assert shown(page, "#at-wounds .refusal") == "“lots” is not a number."


def test_gear_is_used_and_given_without_leaving_it(table):
    friend, torch = table.seat("Inés"), table.player.add("items", "torch")
    table.player.post(f"items/{torch}/level/", value="3")
    assert "×2" in shown(table.player.post(f"play/items/{torch}/use/"), "#gear")
    page = table.player.edit(f"play/items/{torch}/give/", to=friend.record.pk, count="1")
    assert (page["HX-Retarget"], "Gave to Inés" in shown(page, ".notice")) == ("#play", True)
    assert "Torch" in shown(friend.get("play/"), "#gear")


def test_traits_stand_as_reminders(builder):
    builder.add("traits", "curious")
    assert shown(builder.get("play/"), "#reminders b") == "Curious"


def test_using_something_up_says_so_and_can_be_undone(builder):
    page = builder.post(f"play/items/{builder.add('items', 'blanket')}/use/")
    assert "Blanket" in shown(page, ".notice")
    undo = select(page, ".notice button")[0].attributes["formaction"]
    assert "Blanket" in shown(builder.client.post(undo, follow=True), "#gear")
