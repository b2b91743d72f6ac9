"""The URLs of supplements, their entries and import previews."""

from django.urls import include, path

from charsheet.supplements.views import choices, downloads, entries, importing, supplements

app_name = "supplements"

one_supplement = [
    path("", supplements.show, name="show"),
    path("edit/", supplements.edit, name="edit"),
    path("copy/", supplements.copy, name="copy"),
    path("delete/", supplements.delete, name="delete"),
    path("export.<slug:extension>", downloads.export, name="export"),
    path("new/<slug:shelf>/", entries.create, name="create_entry"),
    path("<int:pk>/", entries.show, name="entry"),
    path("<int:pk>/edit/", entries.edit, name="edit_entry"),
    path("<int:pk>/choices/", choices.edit, name="choices"),
    path("<int:pk>/delete/", entries.delete, name="delete_entry"),
]

one_draft = [
    path("", importing.preview, name="preview"),
    path("columns/<int:table>/<int:column>/", importing.map_columns, name="map_columns"),
    path("units/<int:table>/<int:column>/", importing.choose_unit, name="choose_unit"),
    path("kinds/<int:table>/", importing.choose_kind, name="choose_kind"),
    path("runs/<int:table>/", importing.change_run, name="change_run"),
    path("languages/<int:table>/", importing.choose_language, name="choose_language"),
    path("into/", importing.choose_target, name="choose_target"),
    path("mark/", importing.choose_decimal_mark, name="settle_mark"),
    path("encoding/", importing.choose_encoding, name="choose_encoding"),
    path("rows/", importing.change_rows, name="change_rows"),
    path("rows/<int:index>/", importing.fix_row, name="fix_row"),
    path("finish/", importing.finish, name="finish"),
]

urlpatterns = [
    path("import/progress/", importing.progress, name="progress"),
    path("import/template.<slug:extension>", downloads.sample_table, name="template"),
    path("import/<int:pk>/", include(one_draft)),
    path("supplements/", supplements.index, name="index"),
    path("supplements/new/", supplements.create, name="create"),
    path("supplements/<slug:slug>/", include(one_supplement)),
]
