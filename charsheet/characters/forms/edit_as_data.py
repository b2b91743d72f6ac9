"""The form for a row's entry as JSON."""

import json
from collections.abc import Iterator
from typing import Any

from django import forms

from charsheet.formats import patches
from charsheet.formats.decoding import read_json
from charsheet.ui.record_forms import Merged, MergingField, RecordForm, describe_change


def write_json(document: object, indent: int | None = 2) -> str:
    return json.dumps(document, ensure_ascii=False, indent=indent, default=str)


class DocumentField(MergingField, forms.CharField):
    """A JSON object, in which two people can each change their own keys."""

    def merge(self, shown: str, typed: str, current: str) -> Merged:
        before, mine, theirs = map(read_json, (shown, typed, current))
        if not isinstance(mine, dict):
            return Merged(typed)
        clashes = list(_clashes(patches.diff(before, mine), patches.diff(before, theirs)))
        return Merged(write_json(_overlay(before, mine, theirs)), clashes)


def _overlay(before: Any, mine: Any, theirs: Any) -> Any:
    """Return `theirs` with the changes that were made from `before` to `mine`."""
    if mine == before:
        return theirs
    if not all(isinstance(each, dict) for each in (before, mine, theirs)):
        return mine
    merged = {x: _overlay(before.get(x), mine.get(x), theirs.get(x)) for x in theirs | mine}
    return {name: value for name, value in merged.items() if value is not None}


def _clashes(mine: list[patches.Edit], theirs: list[patches.Edit]) -> Iterator[str]:
    """Describe their edits that one of mine would replace."""
    for edit in theirs:
        touched = (x for x in mine if all(map(str.__eq__, x["path"], edit["path"])))
        if any(each != edit for each in touched):
            value = "" if edit["after"] is None else write_json(edit["after"], indent=None)
            yield describe_change(".".join(edit["path"]), value.strip('"'))


class DataForm(RecordForm):
    json = DocumentField(
        label="JSON", max_length=10**6, widget=forms.Textarea({"rows": 22, "spellcheck": "false"})
    )
