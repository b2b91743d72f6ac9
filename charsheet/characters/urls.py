from collections.abc import Callable

from django.forms import Form
from django.urls import URLPattern, include, path, register_converter

from charsheet.characters import forms
from charsheet.characters.sections import SECTIONS, SectionConverter
from charsheet.characters.views import (
    details,
    exports,
    files,
    history,
    ledger,
    modifiers,
    portraits,
    raw,
    roster,
    rows,
    ruleset,
    sheet,
    updates,
    versions,
    wishes,
)
from rules import wishes as wish_list
from rules.character import Character
from rules.edits import attributes, character, items, skills, traits

app_name = "characters"

register_converter(SectionConverter, "section")


def intention(
    route: str, form: type[Form], edit: Callable[..., Character], anchor: str = "{key}"
) -> URLPattern:
    name = "_".join(step for step in route.split("/") if step.isalpha())
    return path(route, sheet.intend, {"form": form, "edit": edit, "anchor": anchor}, name)


intentions = [
    intention("name/", forms.NameForm, character.describe, "name"),
    intention("description/", forms.DescriptionForm, character.rewrite, "description"),
    intention("notes/", forms.NotesForm, character.rewrite, "notes"),
    intention("state/", forms.StateForm, character.set_in_play, sheet.TOP),
    intention("attributes/<key>/step/", forms.StepForm, attributes.step),
    intention("attributes/<key>/level/", forms.ScoreForm, attributes.set_value),
    intention("pools/<key>/step/", forms.StepForm, attributes.step_current, "pool-{key}"),
    intention("pools/<key>/level/", forms.LevelForm, attributes.set_current, "pool-{key}"),
    intention("skills/<key>/step/", forms.StepForm, skills.step),
    intention("skills/<key>/level/", forms.LevelForm, skills.set_level),
    intention("skills/<key>/points/", forms.PointsForm, skills.set_points),
    intention("traits/<key>/step/", forms.StepForm, traits.step),
    intention("traits/<key>/level/", forms.LevelForm, traits.set_level),
    intention("traits/<key>/control/", forms.LevelForm, traits.set_control),
    intention("traits/<key>/pack/", forms.ContainerForm, traits.pack),
    intention("money/", forms.MoneyForm, items.set_money, "money"),
    intention("items/<key>/step/", forms.StepForm, items.step_count),
    intention("items/<key>/level/", forms.QuantityForm, items.set_count),
    intention("items/<key>/put/", forms.WhereaboutsForm, items.put),
    intention("items/<key>/pack/", forms.ContainerForm, items.pack),
    intention("items/<key>/integrity/step/", forms.StepForm, items.step_integrity),
    intention("items/<key>/integrity/level/", forms.CountForm, items.set_integrity),
    intention("items/<key>/repair/", Form, items.repair),
    intention("items/<key>/spare/", forms.CountForm, items.set_spare, "use-{key}"),
    intention("items/<key>/reload/", Form, items.reload, "use-{key}"),
    intention("items/<key>/throw/", Form, items.throw, "use-{key}"),
    intention("items/<key>/recover/", Form, items.recover, "use-{key}"),
    intention("attacks/<key>/fire/", forms.FireForm, items.fire),
    intention("traits/<key>/rid/", Form, wish_list.wish_to_be_rid),
    intention("wishes/<key>/raise/", Form, wish_list.raise_wish, "wish-{key}"),
    intention("wishes/<key>/forget/", Form, wish_list.forget, "wish-{key}"),
    intention("wishes/<key>/buy/", Form, wish_list.buy, "wish-{key}"),
    intention("wishes/all/", Form, wish_list.buy_all, "wishes"),
]

explanations = [
    *(
        path(f"{section}/<key>/", details.line, {"section": section}, f"{section}_details")
        for section in ("attributes", "attacks", *SECTIONS)
    ),
    *(
        path(f"{name}/", details.figure, {"name": name}, name)
        for name in ("move", "dodge", "lift", "damage", "load", "protection")
    ),
]

one_character = [
    path("", sheet.show, name="sheet"),
    path("duplicate/", roster.duplicate, name="duplicate"),
    path("archive/", roster.archive, name="archive"),
    path("restore/", roster.restore, name="restore"),
    path("delete/", roster.delete, name="delete"),
    path("print/", exports.printout, name="print"),
    path("text/", exports.text, name="text"),
    path("points/", ledger.show, name="points"),
    path("points/starting/", ledger.set_starting_points, name="starting_points"),
    path("points/award/", ledger.award, name="award"),
    path("portrait/", portraits.choose, name="choose_portrait"),
    path("portrait/remove/", portraits.remove, name="remove_portrait"),
    path("portrait/<slug:digest>.webp", portraits.image, name="portrait"),
    path("rules/", ruleset.edit, name="ruleset"),
    path("export.json", files.export, name="export"),
    path("updates/", updates.offer, name="updates"),
    path("history/", history.show, name="history"),
    path("history/<int:action_pk>/undo/", history.undo, name="undo"),
    path("undo/", history.undo_latest, name="undo_latest"),
    path("pick/<section:section>/", rows.pick, name="pick"),
    path("pick/<section:section>/<int:entry_pk>/", rows.add, name="add"),
    path("define/<section:section>/", rows.define, name="define"),
    path("<section:section>/<key>/edit/", rows.define, name="edit_row"),
    path("<section:section>/<key>/remove/", rows.remove, name="remove_row"),
    path("<section:section>/<key>/blanks/", modifiers.fill_in, name="fill_in"),
    path("<section:section>/<key>/data/", raw.edit, name="edit_data"),
    path(
        "<section:section>/<key>/modifiers/<int:index>/", modifiers.switch, name="switch_modifier"
    ),
    path(
        "<section:section>/<key>/modifiers/add/<int:modifier_pk>/",
        modifiers.add,
        name="add_modifier",
    ),
    path("versions/", versions.index, name="versions"),
    path("versions/<int:version_pk>/", versions.show, name="version"),
    path("versions/<int:version_pk>/restore/", versions.restore, name="restore_version"),
    *(
        path(f"{section}/<key>/wish/", wishes.next_level, {"section": section}, f"{section}_wish")
        for section in ("attributes", "skills", "traits")
    ),
    *intentions,
    *explanations,
]

urlpatterns = [
    path("", roster.roster, name="list"),
    path("characters/import/", files.upload, name="upload"),
    path("characters/new/", roster.create, name="create"),
    path("characters/<int:pk>/", include(one_character)),
]
