"""Importing a weapon table: choose it, preview it, put it right, and then write it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.formats.decoding import ENCODINGS
from charsheet.formats.tables.reading import Reading
from charsheet.supplements.display.preview import FILTERS, preview_context
from charsheet.supplements.forms.importing import COLUMN_FIELDS, CellsForm, TableForm
from charsheet.supplements.models import Draft
from charsheet.supplements.services import editing, importing
from charsheet.supplements.services.progress import share_done
from charsheet.ui import wording
from charsheet.ui.forms import posted, refusals_shown_on
from charsheet.ui.responses import REFUSED, dialog, go_to, is_htmx, page
from rules import limits
from rules.refusals import Refusal

PAGE_SIZE = 100


def start(request: UserRequest) -> HttpResponse:
    form = TableForm(
        posted(request),
        request.FILES or None,
        supplements=editing.editable(request.user),
        initial={"supplement": request.GET.get("into")},
    )
    if form.is_valid():
        data = form.cleaned_data
        with refusals_shown_on(form, "file" if data["file"] else "pasted"):
            chosen = {name: data[name] for name in ("supplement", "name", "content")}
            return redirect(importing.start_draft(user=request.user, **chosen))
    status = REFUSED if form.is_bound else 200
    return render(request, "supplements/import.html", {"form": form}, status=status)


@require_safe
def progress(request: UserRequest) -> HttpResponse:
    return JsonResponse({"done": share_done(request.user.pk)})


@require_safe
def preview(request: UserRequest, pk: int) -> HttpResponse:
    return _preview(request, _draft(request, pk))


@require_POST
def map_columns(request: UserRequest, pk: int, table: int, column: int) -> HttpResponse:
    draft, field = _draft(request, pk), request.POST.get("field", "")
    if field not in COLUMN_FIELDS:
        raise Http404
    columns = importing.choices_of(draft).columns
    # The latest choice comes first, and takes the field from any column that had it.
    chosen = {column: field, **{c: f for c, f in columns.get(table, {}).items() if c != column}}
    return _decide(request, draft, columns={**columns, table: chosen})


@require_POST
def settle_mark(request: UserRequest, pk: int) -> HttpResponse:
    mark = "," if request.POST.get("mark") == "," else "."
    return _decide(request, _draft(request, pk), mark=mark)


@require_POST
def choose_encoding(request: UserRequest, pk: int) -> HttpResponse:
    encoding = request.POST.get("encoding", "")
    return _decide(request, _draft(request, pk), encoding=encoding if encoding in ENCODINGS else "")


@require_POST
def change_rows(request: UserRequest, pk: int) -> HttpResponse:
    draft, data = _draft(request, pk), request.POST
    choices = importing.choices_of(draft)
    rows = [int(row) for row in data.getlist("rows") if row.isdecimal() and len(row) < 9]
    if data.get("do") == "skill_for_all":
        lines = FILTERS.get(request.GET.get("show", ""), FILTERS[""])(_reading(draft).lines)
        rows = [line.index for line in lines]
    if data.get("do") in ("include", "leave_out"):
        included = dict.fromkeys(rows, data["do"] == "include")
        return _decide(request, draft, included={**choices.included, **included})
    skill = data.get("skill", "").replace("\0", "").strip()[: limits.NAME_LENGTH]
    return _decide(request, draft, skills={**choices.skills, **dict.fromkeys(rows, skill)})


def fix_row(request: UserRequest, pk: int, index: int) -> HttpResponse:
    draft = _draft(request, pk)
    line = next((line for line in _reading(draft).lines if line.index == index), None)
    if line is None:
        raise Http404
    width = max(len(line.fields), len(line.cells))
    form = CellsForm(posted(request), [line.table.label(at) for at in range(width)], line.cells)
    if form.is_valid():
        cells = importing.choices_of(draft).cells
        return _decide(
            request, draft, cells={**cells, index: {**cells.get(index, {}), **form.fixes()}}
        )
    context = {"form": form, "line": line, "home": draft.get_absolute_url()}
    return dialog(request, "supplements/fix_row.html", context)


@require_POST
def finish(request: UserRequest, pk: int) -> HttpResponse:
    leave_out = "leave_out_bad_rows" in request.POST
    try:
        record, reading = importing.finish_draft(
            user=request.user, pk=pk, leave_out_bad_rows=leave_out
        )
    except Refusal as refusal:
        return _preview(request, _draft(request, pk), refused=wording.explain(refusal))
    summary = _("Imported. New: %(new)s. Changed: %(changed)s. Unchanged: %(same)s.")
    messages.success(request, summary % reading.outcomes)
    return go_to(request, record.get_absolute_url())


def _draft(request: UserRequest, pk: int) -> Draft:
    return get_object_or_404(request.user.drafts, pk=pk)


def _reading(draft: Draft) -> Reading:
    try:
        return importing.read_draft(draft)
    except Refusal as refusal:
        return Reading.refused(refusal)


def _decide(request: UserRequest, draft: Draft, **decided: Any) -> HttpResponse:
    importing.decide(draft, **decided)
    if is_htmx(request):
        return _preview(request, draft)
    return redirect(f"{draft.get_absolute_url()}?{request.GET.urlencode()}")


def _preview(request: UserRequest, draft: Draft, refused: str = "") -> HttpResponse:
    reading = _reading(draft)
    lines = FILTERS.get(request.GET.get("show", ""), FILTERS[""])(reading.lines)
    shown = Paginator(lines, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        **preview_context(reading, shown, request.user.units),
        "draft": draft,
        "home": draft.get_absolute_url(),
        "choices": importing.choices_of(draft),
        "skills": importing.known_skills(importing.target_of(draft)),
        "page": shown,
        "refused": refused,
    }
    return page(
        request, "supplements/preview.html", "preview", context, REFUSED if refused else 200
    )
