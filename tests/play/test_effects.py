"""Effects and time, through the pages."""

import json

import pytest

from charsheet.characters.models import Action
from charsheet.characters.services import actions
from rules.edits import effects, spells
from rules.skills.spells import Casting
from tests.factories import CharacterFactory
from tests.pages import HTMX, Builder, form_values, select, shown, texts
from tests.play.fights import EncounterPage, equip, npc, send
from tests.rules.effects import buff
from tests.rules.fights import fighter, spell, weapon
from tests.rules.sheets import sheet, skill


def put_on(client, url, who, pick="", **written):
    """Open the dialog, tick `who`, and press an effect of the list or write one."""
    page = client.get(f"{url}effects/", headers=HTMX)
    values = form_values(page, "#put-on") | {"who": who, **written}
    for button in select(page, "#offered button"):
        if button.css_first("b").text() == pick:
            values["effect"] = button.attributes["value"]
    return client.post(f"{url}effects/", values, headers=HTMX)


def pass_time(client, url, time, how="pass", **changes):
    page = client.get(f"{url}time/", headers=HTMX)
    return send(client, page, "#pass-time", other=time, how=how, **changes)


def chips(builder):
    return texts(builder.get("play/"), "#chips .tag")


def pool(builder, id):
    return builder.sheet.attributes[id].current.value


def edit(builder, change, *arguments):
    user, pk = builder.record.owner, builder.record.pk
    actions.change(user=user, pk=pk, edit=lambda own: change(own, *arguments))


@pytest.fixture
def kit(table):
    return table.seat("Kit")


def test_a_gm_puts_a_listed_effect_on_the_whole_party(table, kit):
    npc(table, fighter())
    reply = put_on(table.gm, table.url, ["party"], "Strengthened")
    assert texts(reply, ".party-card .ailments .tag") == ["Strengthened 1 min"] * 2
    assert texts(reply, "#log .event") == ["Bruna, Kit: Strengthened"]
    assert (chips(kit), kit.sheet.attributes["st"].value) == (["Strengthened 1 min"], 12)
    assert Action.objects.latest("pk").changes.count() == 2


def test_a_gm_writes_one(table):
    repeat = {"repeat-change": "injures fp", "repeat-amount": "2", "repeat-every": "1 min"}
    written = {"name": "<b>Hex", "bonuses": "DX −2, DR +1", "seconds": "90 s", **repeat}
    put_on(table.gm, table.url, [table.player.record.pk], condition="stunned", **written)
    assert shown(table.player.get("play/"), "#active-effects li") == (
        "<b>Hex 1 min 30 s Stunned, DX -2, DR +1, injures 2 FP every 1 min, for 1 min 30 s"
    )
    assert table.player.sheet.places["torso"].dr.value == 1


@pytest.mark.parametrize(
    ("sent", "error"),
    [
        ({"who": [], "pick": "Drunk"}, "Tick at least one"),
        ({"who": ["0"], "pick": "Drunk"}, "has left the party"),
        ({}, "Name the effect"),
        ({"effect": "0"}, "no longer on offer"),
        ({"name": "Hex", "bonuses": "a bit worse"}, "a bit worse"),
        ({"name": "Hex", "seconds": "a while"}, "a while"),
        ({"name": "Hex", "repeat-amount": "1d6"}, "Check what repeats"),
    ],
)
def test_what_is_wrong_with_it_is_said(table, sent, error):
    reply = put_on(table.gm, table.url, **{"who": [table.player.record.pk], **sent})
    assert (reply.status_code, chips(table.player)) == (422, [])
    assert error in " ".join(texts(reply, ".refusal"))


def test_the_list_is_searched(table):
    found = table.gm.get(table.url + "effects/?find=burn", headers=HTMX)
    assert "Burning" in texts(found, "#offered b")
    assert "Drunk" not in texts(found, "#offered b")


def test_an_effect_on_an_npc_is_no_news_to_the_players(table):
    put_on(table.gm, table.url, [npc(table, fighter()).pk], "Drunk")
    assert texts(table.gm.get(table.url + "table/"), "#log .event") == ["Bandit: Drunk"]
    assert "Bandit" not in table.player.client.get(table.url + "table/").text


def test_each_figure_that_it_moves_says_so(table):
    equip(table.player, sheet(skills=[skill("Stealth", "dx", points=2)]).character)
    put_on(table.gm, table.url, [table.player.record.pk], name="Grace", bonuses="DX +2, ST +1")
    assert "Grace+2" in texts(table.player.get("attributes/dx/"), ".parts")[0]
    for path, share in (("skills/s0/", "+2"), ("damage/", "+1"), ("lift/", "+1")):
        assert shown(table.player.get(path), ".effect-shares").endswith(f": {share} Grace")
    assert "Stealth 10, +2 Grace" in table.player.get("play/roll/skills/s0/").text


def test_a_review_a_printout_and_a_gcs_export_never_see_it(table):
    table.approve()

    def seen():
        exported = json.loads(table.player.get("export.gcs").getvalue())
        pages = shown(table.review(), "#review"), shown(table.player.get("print/"), "main")
        return exported["attributes"], exported["calc"], *pages

    before = seen()
    put_on(table.gm, table.url, [table.player.record.pk], name="Giant", bonuses="ST +9, Dodge +2")
    assert chips(table.player) == ["Giant"]
    for now, then in zip(seen(), before, strict=True):
        assert now == then


def test_a_player_in_a_campaign_neither_puts_one_on_nor_ends_the_gms(table):
    player, own = table.player, table.player.record.pk
    player.client.post(player.url + "play/effects/", {"who": own, "name": "Giant"})
    put_on(table.gm, table.url, [own], "Poisoned")
    refused = player.client.post(player.url + "play/effects/", {"end": f"{own}:e1"})
    assert (refused.status_code, chips(player)) == (422, ["Poisoned 1 h"])
    table.gm.post(table.url + "effects/", {"end": f"{own}:e1"})
    assert chips(player) == []


def test_a_player_ends_what_they_gave_a_friend(table, kit):
    edit(kit, effects.put_on, buff(st=1, active={"giver": table.player.record.pk}))
    edit(kit, effects.put_on, buff("Hex", st=-1))
    (button,) = select(table.player.get("play/effects/"), "#effects-to-end button")
    table.player.client.post(button.attributes["formaction"], {"end": button.attributes["value"]})
    assert chips(kit) == ["Hex 1 min"]


def test_ending_a_spell_ends_its_effect_on_a_friend_and_undo_brings_both_back(table, kit):
    caster = equip(table.player, sheet(skills=[spell(duration="1 min")]).character)
    edit(caster, spells.cast, Casting("s0", 1, upkeep=1), "success")
    edit(kit, effects.put_on, buff(st=1, active={"giver": caster.record.pk, "spell": "s0-1"}))
    caster.client.post(caster.url + "play/spells/s0-1/end/")
    assert chips(kit) == []
    table.gm.post(f"{caster.url}play/undo/{Action.objects.latest('pk').pk}/")
    assert (chips(kit), list(caster.sheet.character.play.kept_up)) == (["Might 1 min"], ["s0-1"])


def test_outside_a_campaign_a_player_has_effects_and_time_of_their_own(builder):
    url = builder.url + "play/"
    put_on(builder.client, url, [builder.record.pk], "Poisoned")
    reply = pass_time(builder.client, url, "25 min")
    assert (pool(builder, "hp"), texts(reply, "#chips .tag")) == (8, ["Poisoned 35 min"])


def test_effects_from_outside_stay_out_of_a_campaign(table):
    owner, client = table.player.record.owner, table.player.client
    outsider = Builder(client, CharacterFactory(owner=owner))
    url, own = outsider.url + "play/", outsider.record.pk
    for name in ("Giant", "Titan"):
        put_on(client, url, [own], name=name, bonuses="ST +9")
    client.post(url + "effects/", {"end": f"{own}:e2"})
    ending = Action.objects.latest("pk")
    client.post(table.url + "characters/add/", {"character": own})
    client.post(f"{url}undo/{ending.pk}/")
    assert (outsider.sheet.terms.campaign, chips(outsider)) == (table.campaign.pk, [])


def test_leaving_and_coming_back_cures_no_poison(table):
    player, own = table.player, table.player.record.pk
    put_on(table.gm, table.url, [own], "Poisoned")
    player.client.post(f"{table.url}characters/{own}/withdraw/")
    player.client.post(player.url + "play/effects/", {"end": f"{own}:e1"})
    assert chips(player) == []
    player.client.post(table.url + "characters/add/", {"character": own})
    assert chips(player) == ["Poisoned 1 h"]


def test_rest_is_one_action_and_one_line_for_those_who_are_ticked(table, kit):
    away = table.seat("Zoe")
    for each in (table.player, kit, away):
        equip(each, sheet(damage={"fp": 8}, fp=2).character)
    reply = pass_time(table.gm, table.url, "45 min", "rest", **{f"with_{away.record.pk}": None})
    assert [pool(each, "fp") for each in (table.player, kit, away)] == [8, 8, 4]
    assert texts(reply, "#log .event") == ["45 min of rest: Bruna, Kit"]
    assert "Rested: 45 min" in shown(kit.get("history/"), "main")

    assert not select(kit.client.get(table.url + "table/"), "#undo-entry")
    table.gm.post(select(reply, "#undo-entry")[0].attributes["formaction"])
    assert [pool(each, "fp") for each in (table.player, kit)] == [4, 4]
    assert select(table.gm.get(table.url + "table/"), "#log .undone")


def test_the_preview_changes_nothing_and_comes_true(table):
    repeat = {"repeat-change": "injures hp", "repeat-amount": "1d6", "repeat-every": "1 min"}
    put_on(table.gm, table.url, [table.player.record.pk], name="Venom", **repeat)
    preview = pass_time(table.gm, table.url, "1 month", preview="")
    assert "Time stops there, at the death of Bruna" in shown(preview, ".warning")
    assert pool(table.player, "hp") == 10

    reply = send(table.gm, preview, "#pass-time")
    assert f"Current HP 10 → {pool(table.player, 'hp')};" in shown(preview, "#outcomes")
    elapsed = shown(preview, "#forecast-of-time h3").removeprefix("After ")
    assert texts(reply, "#log li:first-child .event") == [
        f"Time passes ({elapsed}): Bruna",
        "Bruna dies",
    ]
    assert chips(table.player) == ["Dead"]


@pytest.mark.parametrize(("time", "error"), [("2 moons", "2 moons"), ("400 d", "At most 366 days")])
def test_a_time_that_cannot_pass_is_refused(table, time, error):
    reply = pass_time(table.gm, table.url, time)
    assert (reply.status_code, error in shown(reply, ".refusal")) == (422, True)


def test_the_unconscious_are_told_what_wakes_them(table):
    table.as_gm.client.post(table.player.url + "play/conditions/unconscious/", {"on": "true"})
    assert "A GM can also end it" in shown(table.player.get("play/"), "#waking")
    pass_time(table.gm, table.url, "15 min")
    assert chips(table.player) == ["Prone"]


@pytest.fixture
def fight(table):
    return EncounterPage(table, table.player, npc(table, fighter(weapon())), copies=2)


def test_in_a_fight_it_is_a_move_and_rounds_run_it_down(table, fight):
    repeat = {"repeat-change": "injures hp", "repeat-amount": "2", "repeat-every": "2 s"}
    before = fight.state()
    put_on(table.gm, fight.url, ["npcs"], name="Acid", **repeat)
    fight.undo()
    assert fight.state() == before

    put_on(table.gm, fight.url, ["npcs", fight.key("Bruna")], name="Acid", seconds="3 s", **repeat)
    for _ in range(6):
        fight.press("end-turn/")
    assert [fight.hp(each) for each in ("Bruna", "Bandit 1", "Bandit 2")] == [8, 8, 8]
    assert shown(fight.page(table.player.client), "#order").count("Acid 1 s") == 3


def test_a_poison_with_a_roll_waits_for_its_player(table, fight):
    repeat = {"repeat-change": "injures hp", "repeat-amount": "1d6", "repeat-every": "1 s"}
    put_on(
        table.gm, fight.url, [fight.key("Bruna")], name="Venom", **repeat, **{"repeat-roll": "ht"}
    )
    for _ in range(3):
        fight.press("end-turn/")
    assert shown(fight.page(), "#waiting") == "Bruna must roll to resist: Venom"
    fight.answer(table.player.client, dice="11")
    fight.answer(table.player.client, dice="4")
    assert (fight.hp("Bruna"), fight.log()[0]) == (6, "Bruna loses HP: Venom 4 1d6 → 4")


def test_stunned_ends_with_the_fight(table, fight):
    put_on(table.gm, fight.url, [fight.key("Bruna")], "Stunned")
    table.gm.post(fight.url + "end/")
    assert chips(table.player) == []


def test_a_death_by_a_typing_slip_leaves_the_log(table, fight):
    url = table.player.url + "play/pools/hp/level/"
    table.gm.post(url, {"value": "-60"})
    assert "Bruna dies" in fight.log()
    table.gm.post(url, {"value": "6"})
    assert not [each for each in fight.log() if "dies" in each or "Dead" in each]
