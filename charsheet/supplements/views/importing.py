"""The preview of an import, where the user corrects how the file is read and then imports it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.formats.decoding import ENCODINGS
from charsheet.formats.preview import Preview
from charsheet.formats.tables.kinds import KINDS
from charsheet.formats.tables.layout.lines import Line
from charsheet.formats.tables.vocabulary.fields import IGNORED
from charsheet.supplements.display.preview import (
    COLUMN_FIELDS,
    FILTERS,
    UNIT_NAMES,
    preview_context,
)
from charsheet.supplements.forms.importing import CellsForm, RunForm
from charsheet.supplements.models import Draft
from charsheet.supplements.services import importing
from charsheet.supplements.services.progress import fraction_done
from charsheet.ui.forms import post_data
from charsheet.ui.responses import REFUSED, dialog, go_to, is_htmx, page
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import OTHER_LANGUAGE, Text

PAGE_SIZE = 100


@require_safe
def progress(request: UserRequest) -> HttpResponse:
    return JsonResponse({"done": fraction_done(request.user)})


@require_safe
def preview(request: UserRequest, pk: int) -> HttpResponse:
    # After an import, the browser's Back button leads to a draft that has been deleted.
    if not Draft.objects.filter(pk=pk).exists():
        return redirect("import")
    return _render_preview(request, _draft_or_404(request, pk))


@require_POST
def map_columns(request: UserRequest, pk: int, table: int, column: int) -> HttpResponse:
    """Choose the field that a column is read as."""
    draft, field = _draft_or_404(request, pk), request.POST.get("field", "")
    if field not in COLUMN_FIELDS:
        raise Http404
    columns = importing.choices_of(draft).columns
    # The latest choice comes first, and takes the field from any column that had it.
    chosen = {column: field, **{c: f for c, f in columns.get(table, {}).items() if c != column}}
    return _save_choices(request, draft, columns={**columns, table: chosen})


@require_POST
def choose_unit(request: UserRequest, pk: int, table: int, column: int) -> HttpResponse:
    draft, unit = _draft_or_404(request, pk), request.POST.get("unit", "")
    if unit and unit not in UNIT_NAMES:
        raise Http404
    units = importing.choices_of(draft).units
    return _save_choices(
        request, draft, units={**units, table: {**units.get(table, {}), column: unit}}
    )


@require_POST
def choose_kind(request: UserRequest, pk: int, table: int) -> HttpResponse:
    """Choose what a table holds, or leave it out. With no kind, the file decides again."""
    draft, kind = _draft_or_404(request, pk), request.POST.get("kind", "")
    if kind and kind not in (*KINDS, IGNORED):
        raise Http404
    kinds = importing.choices_of(draft).table_kinds
    return _save_choices(request, draft, table_kinds={**kinds, table: kind})


@require_POST
def choose_language(request: UserRequest, pk: int, table: int) -> HttpResponse:
    """Choose the language that a table's names and notes are in."""
    draft, language = _draft_or_404(request, pk), request.POST.get("language", "")
    if language not in OTHER_LANGUAGE:
        raise Http404
    languages = importing.choices_of(draft).languages
    return _save_choices(request, draft, languages={**languages, table: language})


@require_POST
def change_run(request: UserRequest, pk: int, table: int) -> HttpResponse:
    """Set the kind of a run of a table's rows, or leave them out."""
    draft, form = _draft_or_404(request, pk), RunForm(request.POST)
    tables = _read_or_refused(draft).tables[table : table + 1]
    rows = form.rows_among(tables[0].lines) if tables and form.is_valid() else []
    if not rows:
        return _render_preview(request, draft, refused=_("The table has no such rows."))
    return _set_kind(request, draft, rows, form.cleaned_data["kind"])


def _set_kind(request: UserRequest, draft: Draft, rows: list[int], kind: str) -> HttpResponse:
    """Set the kind of some rows, which takes back in any that were left out. Or leave them out."""
    choices = importing.choices_of(draft)
    if kind == IGNORED:
        included = {**choices.included, **dict.fromkeys(rows, False)}
        return _save_choices(request, draft, included=included)
    kinds = dict.fromkeys(rows, kind) if kind in KINDS else {}
    included = {row: is_in for row, is_in in choices.included.items() if is_in or row not in kinds}
    return _save_choices(
        request, draft, row_kinds={**choices.row_kinds, **kinds}, included=included
    )


@require_POST
def choose_target(request: UserRequest, pk: int) -> HttpResponse:
    """Choose the supplement to import into."""
    draft = _draft_or_404(request, pk)
    importing.set_target(draft, request.POST.get("supplement", "").replace("\0", ""))
    return _save_choices(request, draft)


@require_POST
def choose_decimal_mark(request: UserRequest, pk: int) -> HttpResponse:
    mark = "," if request.POST.get("mark") == "," else "."
    return _save_choices(request, _draft_or_404(request, pk), mark=mark)


@require_POST
def choose_encoding(request: UserRequest, pk: int) -> HttpResponse:
    encoding = request.POST.get("encoding", "")
    return _save_choices(
        request, _draft_or_404(request, pk), encoding=encoding if encoding in ENCODINGS else ""
    )


@require_POST
def change_rows(request: UserRequest, pk: int) -> HttpResponse:
    """Include or leave out the ticked rows, or set their kind or their weapon skill."""
    draft, data = _draft_or_404(request, pk), request.POST
    choices = importing.choices_of(draft)
    # The answer to a row's question names both the row and its kind.
    asked, _space, answer = data.get("answer", "").partition(" ")
    ticked = [asked] if answer else data.getlist("rows")
    rows = [int(row) for row in ticked if row.isdecimal() and len(row) < 9]
    if data.get("do") == "skill_for_all":
        lines = FILTERS.get(request.GET.get("show", ""), FILTERS[""])(_read_or_refused(draft).rows)
        rows = [line.index for line in lines]
    if data.get("do") in ("include", "leave_out"):
        included = dict.fromkeys(rows, data["do"] == "include")
        return _save_choices(request, draft, included={**choices.included, **included})
    if answer or data.get("do") == "kind":
        return _set_kind(request, draft, rows, answer or data.get("kind", ""))
    skill = data.get("skill", "").replace("\0", "").strip()[: limits.NAME_LENGTH]
    return _save_choices(request, draft, skills={**choices.skills, **dict.fromkeys(rows, skill)})


def fix_row(request: UserRequest, pk: int, index: int) -> HttpResponse:
    """Show one row's cells in a form, and keep the corrections."""
    draft = _draft_or_404(request, pk)
    line = next((row for row in _read_or_refused(draft).rows if row.index == index), None)
    if not isinstance(line, Line):
        raise Http404
    table = line.mapped.table
    labels = [table.label(at) for at in range(max(table.width, len(line.cells)))]
    form = CellsForm(post_data(request), labels, line.cells)
    if form.is_valid():
        cells = importing.choices_of(draft).cells
        return _save_choices(
            request, draft, cells={**cells, index: {**cells.get(index, {}), **form.fixes()}}
        )
    context = {"form": form, "line": line, "home": draft.get_absolute_url()}
    return dialog(request, "supplements/fix_row.html", context)


@require_POST
def finish(request: UserRequest, pk: int) -> HttpResponse:
    """Import the draft, or show its preview again with the reason why not."""
    leave_out = "leave_out_bad_rows" in request.POST
    try:
        record, imported = importing.finish_draft(
            user=request.user, pk=pk, leave_out_bad_rows=leave_out
        )
    except Refusal as refusal:
        return _render_preview(
            request, _draft_or_404(request, pk), refused=wording.explain(refusal)
        )
    summary = _("Imported. New: %(new)s. Changed: %(changed)s. Unchanged: %(same)s.")
    messages.success(request, summary % imported.outcomes)
    return go_to(request, record.get_absolute_url())


def _draft_or_404(request: UserRequest, pk: int) -> Draft:
    return get_object_or_404(request.user.drafts, pk=pk)


def _read_or_refused(draft: Draft) -> Preview:
    """Read a draft. If it can't be read, return a preview that holds only the refusal."""
    try:
        return importing.read_draft(draft)
    except Refusal as refusal:
        return Preview.refused(refusal)


def _save_choices(request: UserRequest, draft: Draft, **decided: Any) -> HttpResponse:
    """Save choices on a draft, and respond with its preview or a redirect to it."""
    importing.update_choices(draft, **decided)
    if is_htmx(request):
        return _render_preview(request, draft)
    return redirect(f"{draft.get_absolute_url()}?{request.GET.urlencode()}")


def _render_preview(request: UserRequest, draft: Draft, refused: str = "") -> HttpResponse:
    read = _read_or_refused(draft)
    rows = FILTERS.get(request.GET.get("show", ""), FILTERS[""])(read.rows)
    shown = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        **preview_context(read, shown, request.user.units),
        "draft": draft,
        "home": draft.get_absolute_url(),
        "choices": importing.choices_of(draft),
        "skills": [*read.after.skills, *importing.bundled_vocabulary().skills],
        "name": draft.supplement.name if draft.supplement else Text(importing.unused_name(draft)),
        "likely_target": importing.likely_target(draft, read),
        "page": shown,
        "refused": refused,
    }
    return page(
        request, "supplements/preview.html", "preview", context, REFUSED if refused else 200
    )
