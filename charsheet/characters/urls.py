"""The URLs of the character list, the bestiary and each character's pages."""

from django.urls import include, path, register_converter

from charsheet.characters.forms.sections import SECTIONS, SectionConverter
from charsheet.characters.views import (
    bestiary,
    catalogue,
    checklist,
    details,
    edit_as_data,
    exports,
    files,
    from_supplement,
    history,
    ledger,
    modifiers,
    new_character,
    picker,
    portraits,
    roster,
    rows,
    ruleset,
    selling,
    sheet,
    templates,
    updates,
    uploads,
    versions,
    wishes,
)
from charsheet.characters.views.edit_routes import BUILD_ROUTES, PLAY_ROUTES

app_name = "characters"

register_converter(SectionConverter, "section")

explanations = [
    *(
        path(f"{section}/<key>/", details.show_line, {"section": section}, f"{section}_details")
        for section in ("attributes", "attacks", *SECTIONS)
    ),
    *(
        path(f"{name}/", details.show_figure, {"name": name}, name)
        for name in ("move", "dodge", "lift", "damage", "load", "protection")
    ),
]

one_character = [
    path("", sheet.show, name="sheet"),
    path("duplicate/", roster.duplicate, name="duplicate"),
    path("bestiary/", bestiary.move, name="move_creature"),
    path("tags/", bestiary.edit_tags, name="tags"),
    path("archive/", roster.archive, name="archive"),
    path("restore/", roster.restore, name="restore"),
    path("delete/", roster.delete, name="delete"),
    path("print/", exports.printout, name="print"),
    path("text/", exports.show_stat_block, name="text"),
    path("points/", ledger.show, name="points"),
    path("points/starting/", ledger.set_starting_points, name="starting_points"),
    path("points/award/", ledger.award, name="award"),
    path("portrait/", portraits.choose, name="choose_portrait"),
    path("portrait/remove/", portraits.remove, name="remove_portrait"),
    path("portrait/<slug:digest>.webp", portraits.image, name="portrait"),
    path("rules/", ruleset.edit, name="ruleset"),
    path("rules/file/", ruleset.load, name="load_rules"),
    path("templates/", templates.index, name="templates"),
    path("templates/<int:entry_pk>/", templates.apply, name="apply_template"),
    path("save-as-template/", templates.save_as, name="save_as_template"),
    path("download/", files.downloads, name="downloads"),
    path("export.json", files.export, name="export"),
    path("export.gcs", files.export_gcs, name="export_gcs"),
    path("upload/", uploads.choose, name="upload_onto"),
    path("upload/<int:upload_pk>/", uploads.preview, name="preview_upload"),
    path("updates/", updates.offer, name="updates"),
    path("history/", history.show, name="history"),
    path("history/<int:action_pk>/undo/", history.undo, name="undo"),
    path("undo/", history.undo_latest, name="undo_latest"),
    path("setting/", new_character.choose_setting, name="setting"),
    path("checklist/", checklist.show, name="checklist"),
    path("checklist/<advice_id>/", checklist.follow_advice, name="follow_advice"),
    path("catalogue/", catalogue.browse, name="catalogue"),
    path("pick/<section:section>/", picker.pick, name="pick"),
    path("pick/<section:section>/<int:entry_pk>/", rows.add, name="add"),
    path("define/<section:section>/", rows.define, name="define"),
    path("<section:section>/<key>/edit/", rows.define, name="edit_row"),
    path("<section:section>/<key>/remove/", rows.remove, name="remove_row"),
    path(
        "<section:section>/<key>/prerequisites/", rows.buy_prerequisites, name="meet_prerequisites"
    ),
    path("<section:section>/<key>/blanks/", modifiers.fill_blanks, name="fill_in"),
    path("<section:section>/<key>/switch/", modifiers.switch_bonuses, name="switch_bonuses"),
    path("<section:section>/<key>/data/", edit_as_data.edit, name="edit_data"),
    path(
        "<section:section>/<key>/modifiers/<int:index>/", modifiers.switch, name="switch_modifier"
    ),
    path(
        "<section:section>/<key>/modifiers/add/<int:modifier_pk>/",
        modifiers.add,
        name="add_modifier",
    ),
    path("items/<key>/sell/", selling.sell, name="sell"),
    path("versions/", versions.index, name="versions"),
    path("versions/<int:version_pk>/", versions.show, name="version"),
    path("versions/<int:version_pk>/restore/", versions.restore, name="restore_version"),
    *(
        path(
            f"{section}/<key>/wish/", wishes.wish_for_level, {"section": section}, f"{section}_wish"
        )
        for section in ("attributes", "skills", "traits")
    ),
    *(
        path(f"{section}/", sheet.apply_typed, {"section": section}, f"{section}_typed")
        for section in ("attributes", "skills", "traits")
    ),
    path("wishes/<key>/forget/", wishes.forget, name="wishes_forget"),
    *(each.url_pattern(sheet.apply_edit) for each in (*BUILD_ROUTES, *PLAY_ROUTES)),
    *explanations,
]

urlpatterns = [
    path("characters/import/<int:report_pk>/", files.import_report, name="import_report"),
    path("characters/add/<int:entry_pk>/", from_supplement.add, name="add_to"),
    path("bestiary/", bestiary.index, name="bestiary"),
    path("bestiary/new/", bestiary.create, name="create_creature"),
    path("bestiary/move/", bestiary.move_in, name="move_in"),
    path("bestiary/bundled/<slug:id>/", bestiary.show_bundled, name="bundled_creature"),
    path("characters/new/", new_character.create, name="create"),
    path("characters/<int:pk>/", include(one_character)),
]
