"""Importing a template, going through its steps, and making one of a sheet."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from charsheet.supplements.models import Entry
from tests.formats.gct import ADVANTAGES, BLADES, FLAWS, WARDEN, WEAPONS, folk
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
