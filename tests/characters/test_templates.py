"""Importing a template, going through its steps, and making one of a sheet."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from charsheet.supplements.models import Entry
from tests.formats.gcs import is_, modifier, needing, row, skill
from tests.formats.gct import (
    ADVANTAGES,
    BLADES,
    FLAWS,
    WARDEN,
    WEAPONS,
    folk,
    picker,
    template_file,
    trait,
)
from tests.pages import HTMX, form_values, import_supplement, select, shown, texts

LUCK, FIT, STRONG, STATUS = (each["id"] for each in ADVANTAGES["children"])


def import_templates(client, **files):
    sent = [SimpleUploadedFile(f"{name}.gct", content) for name, content in files.items()]
    client.post(client.post("/import/", {"file": sent, "name": "Ours"}).url + "finish/")


class Steps:
    def __init__(self, builder, name):
        (link,) = select(builder.get("templates/", q=name), "a.label")
        self.client, self.url = builder.client, link.attributes["href"]
        self.page = self.client.get(self.url)

    def press(self, button="", **changes):
        data = form_values(self.page, ".template-step") | {"do": button, **changes}
        data.pop("request_key")
        self.page = self.client.post(self.url, data, headers=HTMX)
        return self.page

    def reload(self):
        self.page = self.client.get(select(self.page, "#step-page")[0].attributes["data-address"])
        return self.page

    @property
    def ticked(self):
        return texts(self.page, "[name=take][checked]")

    @property
    def standing(self):
        return shown(self.page, "#standing")


@pytest.fixture
def warden(client, builder):
    import_templates(client, Warden=WARDEN)
    return Steps(builder, "warden")


def test_the_total_follows_ticks_levels_and_variants(warden):
    assert warden.standing == "Choose 30 points: 30 left"
    warden.press(take=[STRONG], **{f"amount-{STRONG}": "2"})
    assert warden.standing == "Choose 30 points: 10 left"
    warden.press("next")
    assert warden.standing == "Choose 30 points: 10 left"
    warden.press(take=[STRONG, STATUS, LUCK], **{f"variant-{STATUS}": "1"})
    assert warden.standing == "Choose 30 points: 15 too many"
    warden.press("next", take=[STRONG, STATUS])
    assert warden.standing == "Choose at least -10 points: 10 left"
    warden.press("back")
    assert warden.standing == "Choose 30 points: 30 chosen"


def test_it_is_applied_with_its_blanks_filled_and_is_one_undo(warden, builder):
    blank = builder.sheet.character
    warden.press("suggest")
    assert len(select(warden.page, "[name=take][checked]")) == 3
    warden.press("suggest_all")
    assert warden.standing == "Points left: 100 → 64"
    warden.press("apply", **{f"blank0-{FLAWS['children'][1]['id']}": "owls"})
    assert "Fear of owls" in shown(builder.get(), "#traits")
    assert texts(builder.get("history/"), ".history li")[0].count("Added Warden") == 2
    builder.post("undo/")
    assert builder.sheet.character == blank


def test_the_audit_takes_an_allowed_templates_rows_and_names_what_was_overridden(table):
    import_templates(table.gm, Warden=WARDEN, Dwarf=folk("Dwarf"))
    assert not select(table.player.get("templates/", q="warden"), "a.label")
    table.gm.post(f"{table.url}allow/{table.gm_member.user.supplements.get().slug}/")
    table.send("settings/", disadvantage_limit="10")
    steps = Steps(table.player, "warden")
    steps.press("override", take=[LUCK])
    assert "Advantages" in shown(steps.press("suggest_all"), ".warning")
    steps.press("apply")
    Steps(table.player, "dwarf").press("apply")
    assert table.player.sheet.problems == ()
    audit = shown(table.review(), "#audit")
    assert "Choices of the template Warden were overridden. Advantages" in audit
    assert "custom" not in audit
    assert "differs" not in audit


def test_in_play_a_template_that_is_too_dear_is_refused(warden, builder):
    builder.post("points/starting/", value="10")
    builder.post("state/", in_play="true")
    assert select(warden.press("suggest_all"), ".refusal")
    assert warden.press("apply").status_code == 422
    assert not builder.sheet.traits


@pytest.mark.parametrize("picks", ["{", "[]", '{"amounts": {"x": -1}}', '{"taken": {"x": ["y"]}}'])
def test_picks_that_were_tampered_with_are_no_fault(warden, picks):
    assert warden.press("next", picks=picks).status_code in (200, 422)


def test_a_gm_makes_a_template_of_a_sheet_and_offers_it(table):
    keys = [table.as_gm.add("skills", each) for each in ("stealth", "knife")]
    table.as_gm.add("items", "mace")
    editor = table.as_gm.post("save-as-template/", name="Thug").headers["HX-Redirect"]
    rule = {"name": "Trade", "compare": "is", "number": "1", "by": "count"}
    assert table.gm.post(editor, rule).status_code == 422
    page = table.gm.post(editor, {**rule, "rows": keys}, follow=True)
    assert texts(page, ".outline .container") == ["Trade Choose 1"]
    table.gm.post(select(page, "#not-allowed button")[0].attributes["formaction"])

    fellow = table.seat("Kit")
    steps = Steps(fellow, "thug")
    steps.press("next", take=keys[1])
    steps.press("apply")
    assert [line.name.en for line in fellow.sheet.rows.values()] == ["Knife", "Mace"]


def test_a_supplement_file_holds_its_templates(client, user):
    import_templates(client, Warden=WARDEN)
    exported = client.get(user.supplements.get().get_absolute_url() + "export.json").getvalue()
    import_supplement(client, exported)
    first, second = Entry.objects.filter(kind="templates", supplement__digest="")
    assert first.value == second.value
    assert "Choose 30 points" in client.get(second.get_absolute_url()).text


def test_compute_applies_a_template_and_lists_its_choices(tmp_path, capsys):
    (tmp_path / "Warden.gct").write_bytes(WARDEN)
    call_command("compute", str(tmp_path / "Warden.gct"))
    printed, sword = json.loads(capsys.readouterr().out), BLADES["children"][0]["id"]
    assert printed["choices"][0] == {
        "id": ADVANTAGES["id"],
        "taken": [LUCK, FIT, STRONG],
        "met": True,
    }
    assert [each["taken"] for each in printed["choices"][2:]] == [[BLADES["id"]], [sword]]
    assert (printed["choices"][2]["id"], printed["skills"][sword]["level"]) == (WEAPONS["id"], 11)


def test_a_template_saved_under_two_names_is_two_and_each_updates_in_place(client, user):
    for _ in range(2):
        import_templates(client, Warden=WARDEN, Ranger=WARDEN)
    assert Entry.objects.filter(kind="templates", supplement__digest="").count() == 2


FEAR = f"blank0-{FLAWS['children'][1]['id']}"


def test_a_reload_keeps_the_step_and_its_ticks(warden):
    warden.press(take=[LUCK, FIT])
    warden.reload()
    assert warden.ticked == [LUCK, FIT]
    first = warden.page
    warden.press("suggest_all")
    warden.press(**{FEAR: "owls"})
    assert form_values(warden.reload(), ".template-step")[FEAR] == "owls"
    # The browser's Back asks for the earlier address.
    warden.page = first
    warden.reload()
    assert warden.ticked == [LUCK, FIT, STRONG]
    warden.press("restart")
    warden.reload()
    assert warden.ticked == []


def test_the_pages_own_back_keeps_later_picks_and_what_was_typed(warden, builder):
    warden.press("suggest_all")
    warden.press("back", **{FEAR: "owls"})
    warden.press("back")
    warden.press("next")
    assert warden.ticked == [BLADES["children"][0]["id"]]
    assert form_values(warden.press("next"), ".template-step")[FEAR] == "owls"
    warden.press("apply")
    assert Steps(builder, "warden").ticked == []


def test_without_javascript_each_step_has_its_own_address(warden, client):
    data = form_values(warden.page, ".template-step") | {"do": "override", "take": LUCK}
    assert client.post(warden.url, data).url == f"{warden.url}?step={FLAWS['id']}"


def test_a_trait_is_not_taken_in_two_steps(builder):
    first, second = (
        picker("T", name, "count", 1, trait("Curious", -5), trait("Shy", -5)) for name in "PQ"
    )
    import_templates(builder.client, Sage=template_file(traits=[first, second]))
    steps, again = Steps(builder, "sage"), second["children"][0]["id"]
    steps.press("next", take=first["children"][0]["id"])
    assert texts(steps.page, "[name=take][disabled]") == [again]
    refused = steps.press("override", take=again)
    assert shown(refused, ".refusal") == "The character already has Curious."
    steps.press("suggest_all")
    steps.press("apply")
    assert [line.name.en for line in builder.sheet.traits.values()] == ["Curious", "Shy"]


def test_an_option_shows_its_note_beside_its_modifiers_and_no_raw_blank(builder):
    aims = (
        trait("Obsession", local_notes=x, modifiers=[modifier("-10")]) for x in ("Gold", "Fame")
    )
    options = picker("T", "P", "count", 1, *aims, trait("Language: @Language@", 3))
    import_templates(builder.client, Sage=template_file(traits=[options]))
    gold, fame, language = texts(Steps(builder, "sage").page, ".options label:has([name=take])")
    assert ("Gold" in gold, "Fame" in fame) == (True, True)
    assert language == "Language: \u2039Language\u203a [3]"


def test_an_instruction_is_shown_and_stays_on_the_checklist_until_it_is_ticked(builder):
    mage = template_file(skills=[skill("Staff")], spells=[row("P", "Buy 30 Spells")])
    import_templates(builder.client, Sage=mage)
    steps = Steps(builder, "sage")
    assert shown(steps.page, "#instructions") == "Buy 30 Spells"
    steps.press("apply", spends_the_rest="on")
    assert builder.sheet.points.unspent == 30
    assert "Keep 30 points" in shown(builder.get("best-buys/"), "#set-aside")
    page = builder.get("checklist/")
    assert texts(page, "[id^=advice-instruction] span, #advice-unspent") == [
        "Buy 30 Spells · It takes 30 points"
    ]
    (done,) = select(page, "[id^=advice-instruction] button")
    page = builder.client.post(done.attributes["formaction"], headers=HTMX)
    assert texts(page, "[id^=advice-instruction], #advice-unspent span") == [
        "30 points are unspent."
    ]


@pytest.mark.parametrize(("more", "short"), [(0, []), (12, ["You will be 12 points short"])])
def test_an_instruction_that_takes_more_than_is_left_says_so(builder, more, short):
    left = builder.sheet.points.unspent
    mage = template_file(spells=[row("P", f"Buy {left + more} Spells")])
    import_templates(builder.client, Sage=mage)
    steps = Steps(builder, "sage")
    assert [each.partition(".")[0] for each in texts(steps.page, "#short")] == short
    steps.press("apply")
    advice = shown(builder.get("checklist/"), "[id^=advice-instruction] span")
    assert advice.endswith(f"Points left: {left}") == bool(short)


def test_a_template_with_no_choices_says_what_it_gives_before_apply(builder):
    import_templates(builder.client, Dwarf=folk("Dwarf"))
    listed = shown(Steps(builder, "dwarf").page, "#added[open]")
    assert all(name in listed for name in ("Hardy", "Stubborn", "Tracking"))
    assert listed.count("Dwarf") == 1


def test_a_template_is_not_charged_with_an_earlier_ones_instructions(builder):
    mage = template_file(spells=[row("P", "Buy 30 Spells")], skills=[skill("Staff")])
    import_templates(builder.client, Sage=mage, Dwarf=folk("Dwarf"))
    steps = Steps(builder, "sage")
    assert "30 points" in shown(steps.page, "#set-aside")
    steps.press("apply")
    assert not select(Steps(builder, "dwarf").page, "#set-aside")


def needing_skill(name):
    return skill("Lore", prereqs=needing({"type": "skill_prereq", "has": True, "name": is_(name)}))


def fix_the_problem(builder, at=0):
    fix = select(builder.get("checklist/"), ".problem button")[at]
    builder.client.post(fix.attributes["formaction"], headers=HTMX)
    assert builder.sheet.problems == ()
    return fix.text()


def test_a_prerequisite_comes_from_the_catalogue_now_or_from_the_checklist_later(builder):
    import_templates(builder.client, Sage=template_file(skills=[needing_skill("Stealth")]))
    steps = Steps(builder, "sage")
    assert texts(steps.page, "#bought li, #left-to-do") == ["Added Stealth DX-1, +1"]
    assert shown(steps.press(leaves_prerequisites="on"), "#left-to-do li") == "Lore needs Stealth."
    steps.press("apply")
    assert fix_the_problem(builder) == "Add the missing prerequisites"
    assert len(builder.sheet.skills) == 2


@pytest.mark.parametrize(("at", "label"), [(0, "Waive"), (1, "Remove Lore")])
def test_a_prerequisite_that_nothing_meets_is_said_before_apply_and_has_a_fix(builder, at, label):
    import_templates(builder.client, Sage=template_file(skills=[needing_skill("Zymurgy")]))
    steps = Steps(builder, "sage")
    assert shown(steps.page, "#left-to-do li") == "Lore needs Zymurgy."
    steps.press("apply")
    assert fix_the_problem(builder, at) == label


def test_in_a_campaign_a_player_waives_nothing(table):
    import_templates(table.gm, Sage=template_file(skills=[needing_skill("Zymurgy")]))
    table.gm.post(f"{table.url}allow/{table.gm_member.user.supplements.get().slug}/")
    Steps(table.player, "sage").press("apply")
    assert texts(table.player.get("checklist/"), ".problem button") == ["Remove Lore"]
    (key,) = table.player.sheet.skills
    assert "only a GM" in shown(table.player.post(f"checklist/waive-{key}/"), ".refusal")


def test_magery_meets_the_bundled_spells_magical_talent(builder):
    magery = trait("Magery", 5, levels=1, points_per_level=10)
    import_templates(builder.client, Adept=template_file(traits=[magery]))
    Steps(builder, "adept").press("apply")
    builder.add("skills", "cinder-dart", choices="", with_prerequisites="")
    assert [line.name.en for line in builder.sheet.traits.values()] == ["Magery"]
    assert builder.sheet.problems == ()
    assert "already on the sheet" in shown(builder.pick("traits", "magical-talent"), ".refusal")


def test_your_own_templates_come_first_with_a_link_to_import_more(warden, builder, client):
    page = client.get(f"{builder.url}templates/")
    assert texts(page, "a.label")[0] == "Warden"
    assert select(page, "#import-templates")
    assert texts(client.get("/characters/new/"), "#settings > *")[0] == "Ours"
