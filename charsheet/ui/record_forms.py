"""Forms that edit a whole record, without undoing what somebody else saved meanwhile.

The page carries a snapshot of what its form showed. `bind_changes` compares the POST with that, and
lays only what the user changed over the record as it is now. Where both changed one thing, the form
comes back with what was typed and a new snapshot, so that sending it again replaces it knowingly.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from django import forms
from django.core import signing
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from rules.core.refusals import Refusal

# What a field holds: its text, whether it is ticked, or which of its choices are.
Value = str | bool | list[str]


class Shown(NamedTuple):
    """One field, as a page showed it."""

    html_name: str
    label: str
    value: Value


class Merged(NamedTuple):
    value: Any
    # What somebody else made of each part that the user changed too, in words.
    clashes: Sequence[str] = ()


class MergingField(forms.Field):
    """A field whose text has parts, so that two people can each change their own."""

    def merge(self, shown: str, typed: str, current: str) -> Merged:
        """Lay the user's changes over `current`, or raise a Refusal if `typed` is unreadable."""
        raise NotImplementedError


class EditedList(Protocol):
    """A list inside a record, with a formset that has a form for each row."""

    name: str
    formset: Any

    def row_names(self) -> list[list[str]]:
        """Return, for each stored row, the names that it is known by wherever it stands."""


class RecordForm(forms.Form):
    """A form for a record and the lists inside it. Bind it with `bind_changes`."""

    lists: Sequence[EditedList] = ()
    # Signed, for the hidden field that forms/form.html adds.
    snapshot = ""

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(each.formset.is_valid() for each in self.lists)])

    def identify_field(self, name: str) -> str:
        """Return what a field is known by. Override it for fields that are named by position."""
        return name

    def shown_rows(self) -> dict[str, Sequence[str]]:
        """Return the (name, description) of what the page has "rows" checkboxes for, by key."""
        return {}

    @property
    def snapshot_name(self) -> str:
        return self.add_prefix("snapshot")


F = TypeVar("F", bound=RecordForm)


def bind_changes(request: HttpRequest, make_form: Callable[[QueryDict | None], F]) -> F:
    """Return a record's form: unbound on a GET, or else bound to the record as the user changed it.

    `make_form` builds it from the record as it is now. The service that saves it must still check,
    under its lock, that the record is as it was read.
    """
    signer, form = signing.Signer(salt=__name__), make_form(None)
    current = _take_snapshot(form)
    if request.method == "POST":
        merge = _Merge(request.POST)
        if token := request.POST.get(form.snapshot_name):
            try:
                merge.add_form(form, signer.unsign_object(token), current)
            except signing.BadSignature:
                merge.clashes.append(_("This page is too old to tell what changed."))
        form = make_form(merge.data)
        if merge.clashes:
            warning = _(
                "Not saved: this was changed elsewhere meanwhile. %(changes)s"
                " What you typed is still here. Save again to go ahead with it."
            )
            form.add_error(None, warning % {"changes": " ".join(merge.clashes)})
    form.snapshot = signer.sign_object(current, compress=True)
    return form


def merge_sets(shown: Collection[str], typed: Collection[str], current: Sequence[str]) -> list[str]:
    """Return `current`, less what the user took out of `shown` and with what they put in."""
    kept = [each for each in current if each in typed or each not in shown]
    return [*kept, *(each for each in typed if each not in shown and each not in kept)]


def describe_change(name: str, value: str) -> str:
    if not value:
        return _("%(name)s is now empty.") % {"name": name}
    return _("%(name)s is now “%(value)s”.") % {"name": name, "value": value}


def _take_snapshot(form: RecordForm) -> dict[str, Any]:
    lists = {
        each.name: [
            {"names": names, "fields": {field.name: _show(field) for field in row}}
            for names, row in zip(each.row_names(), each.formset.initial_forms, strict=True)
        ]
        for each in form.lists
    }
    fields = {form.identify_field(field.name): _show(field) for field in form}
    return {"fields": fields, "lists": lists, "rows": form.shown_rows()}


def _show(field: forms.BoundField) -> Shown:
    value = field.value()
    if isinstance(field.field, forms.BooleanField):
        value = bool(value)
    elif getattr(field.field.widget, "allow_multiple_selected", False):
        value = sorted(map(str, value or ()))
    else:
        value = _tidy("" if value is None else str(value))
    return Shown(field.html_name, str(field.label), value)


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _describe(field: forms.BoundField, value: Value) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    choices = {str(key): label for key, label in getattr(field.field, "choices", ())}
    return str(choices.get(str(value), value))


def _match_rows(shown: list[Any], current: list[Any]) -> dict[int, int]:
    """Map each shown row's index to where it stands now. Of namesakes, the most alike pair up."""
    named = defaultdict(list)
    for now_at, row in enumerate(current):
        for name in row["names"]:
            named[name].append(now_at)
    then, now = (
        [{(name, str(value)) for name, (*_rest, value) in row["fields"].items()} for row in rows]
        for rows in (shown, current)
    )
    pairs = {(at, to) for at, row in enumerate(shown) for x in row["names"] for to in named[x]}
    matches: dict[int, int] = {}
    taken = set()
    for at, now_at in sorted(pairs, key=lambda pair: (len(then[pair[0]] ^ now[pair[1]]), pair)):
        if at not in matches and now_at not in taken:
            matches[at] = now_at
            taken.add(now_at)
    return matches


class _Merge:
    """A POST, rewritten as if the user had made their changes to the record as it is now."""

    def __init__(self, posted: QueryDict) -> None:
        self.posted, self.data = posted, posted.copy()
        self.clashes: list[str] = []

    def add_form(self, form: RecordForm, shown: dict[str, Any], current: dict[str, Any]) -> None:
        fields = {form.identify_field(field.name): field for field in form}
        self._add_fields(fields, shown["fields"], current["fields"])
        for each in form.lists:
            if each.name in shown["lists"]:
                self._add_list(each, shown["lists"][each.name], current["lists"][each.name])
        for key in self.posted.getlist("rows"):
            then, now = shown["rows"].get(key), current["rows"].get(key)
            if then and not now:
                self.clashes.append(_("%(name)s is no longer there.") % {"name": then[0]})
            elif then and then != list(now):
                self.clashes.append(describe_change(*now))

    def _add_fields(
        self,
        fields: dict[str, forms.BoundField],
        shown: dict[str, Any],
        current: dict[str, Shown],
        within: str = "",
    ) -> None:
        before = {key: Shown(*each) for key, each in shown.items()}
        for key, field in fields.items():
            now = current[key]
            then = before[key].value if key in before else now.value
            typed = self._typed(before[key]) if key in before else now.value
            try:
                merged = self._merge_value(field, then, typed, now.value)
            except Refusal:
                # The field will say what is wrong. Until that is mended, it keeps its old snapshot.
                merged, current[key] = Merged(typed), now._replace(value=then)
            self._write(now.html_name, merged.value)
            self.clashes += [within + each for each in merged.clashes]
        for key, each in before.items():
            if key not in fields and self._typed(each) != each.value:
                self.clashes.append(_("%(name)s is no longer there.") % {"name": each.label})

    def _merge_value(self, field: forms.BoundField, shown: Any, typed: Any, current: Any) -> Merged:
        if typed == shown:
            return Merged(current)
        if current in (shown, typed):
            return Merged(typed)
        if isinstance(typed, list):
            return Merged(merge_sets(shown, typed, current))
        if isinstance(field.field, MergingField):
            return field.field.merge(shown, typed, current)
        return Merged(typed, [describe_change(str(field.label), _describe(field, current))])

    def _add_list(self, edited: EditedList, shown: list[Any], current: list[Any]) -> None:
        """Write a list's rows as they are now, each with its changes, and then the new ones."""
        formset, prefix = edited.formset, edited.name
        for name in [name for name in self.data if name.startswith(f"{prefix}-")]:
            del self.data[name]
        matches = _match_rows(shown, current)
        shown_at = {now_at: at for at, now_at in matches.items()}
        for now_at, row in enumerate(formset.initial_forms):
            then = shown[shown_at[now_at]]["fields"] if now_at in shown_at else {}
            self._add_row(row, then, current[now_at]["fields"])
        added = [
            *(self._revive_row(row["fields"]) for at, row in enumerate(shown) if at not in matches),
            *self._new_rows(formset, len(shown)),
        ]
        rows = list(filter(None, added))
        for at, values in enumerate(rows, start=len(current)):
            for name, value in values.items():
                self._write(f"{prefix}-{at}-{name}", value)
        self._write(f"{prefix}-INITIAL_FORMS", str(len(current)))
        self._write(f"{prefix}-TOTAL_FORMS", str(len(current) + len(rows)))

    def _add_row(self, row: forms.Form, shown: dict[str, Any], current: dict[str, Shown]) -> None:
        within = f"{_title(current)}: "
        self._add_fields({field.name: field for field in row}, shown, current, within)
        if shown and self._typed(Shown(*shown["DELETE"])):
            self.clashes += [
                within + describe_change(now.label, _describe(row[name], now.value))
                for name, now in current.items()
                if name in shown and Shown(*shown[name]).value != now.value
            ]

    def _revive_row(self, shown: dict[str, Any]) -> dict[str, Value]:
        """Return what was typed into a row that is gone, if the user changed it and kept it."""
        fields = {name: Shown(*each) for name, each in shown.items()}
        typed = {name: self._typed(each) for name, each in fields.items()}
        if typed["DELETE"] or all(typed[name] == each.value for name, each in fields.items()):
            return {}
        gone = _("%(name)s was removed or renamed, and would be added again.")
        self.clashes.append(gone % {"name": _title(fields)})
        return typed

    def _new_rows(self, formset: Any, first: int) -> list[dict[str, Value]]:
        counted = type(formset)(self.posted, prefix=formset.prefix).total_form_count()
        names = list(formset.empty_form.fields)
        return [
            {name: self.posted.getlist(f"{formset.prefix}-{at}-{name}") for name in names}
            for at in range(first, counted)
        ]

    def _typed(self, shown: Shown) -> Value:
        if isinstance(shown.value, bool):
            return bool(self.posted.get(shown.html_name))
        if isinstance(shown.value, list):
            return sorted(self.posted.getlist(shown.html_name))
        # A disabled field is not sent.
        return _tidy(str(self.posted.get(shown.html_name, shown.value)))

    def _write(self, name: str, value: Value) -> None:
        if isinstance(value, bool):
            value = ["on"] * value
        if value == []:
            self.data.pop(name, None)
        else:
            self.data.setlist(name, value if isinstance(value, list) else [value])


def _title(row: dict[str, Shown]) -> str:
    """Return what to call a row in a message: the first text in it."""
    texts = (each.value for each in row.values() if isinstance(each.value, str))
    return next(filter(None, texts), "")
