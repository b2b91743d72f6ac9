"""Editing a list inside an entry, such as its bonuses."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from rules import limits
from rules.attributes import Attribute


class ListForm(forms.Form):
    """One element of the list."""

    title: ClassVar[object]
    add_label: ClassVar[object]

    def __init__(self, *, attributes: Sequence[Attribute], **options: Any) -> None:
        super().__init__(**options)
        self.attributes = attributes

    @classmethod
    def initial_from(cls, value: Any) -> dict[str, Any] | None:
        """None for a value that this form can't express, which is then kept as it is."""
        raise NotImplementedError

    def to_value(self, old: Any) -> Any:
        raise NotImplementedError


class ListOf:
    def __init__(
        self,
        form: type[ListForm],
        name: str,
        data: QueryDict | None,
        values: Sequence[Any],
        attributes: Sequence[Attribute],
    ) -> None:
        self.name, self.title, self.add_label = name, form.title, form.add_label
        self.shown = [value for value in values if form.initial_from(value) is not None]
        self.kept = [value for value in values if form.initial_from(value) is None]
        formset = forms.formset_factory(
            form, can_delete=True, max_num=limits.LIST_LENGTH, validate_max=True
        )
        self.formset = formset(
            data,
            prefix=name,
            initial=[form.initial_from(value) or {} for value in self.shown],
            form_kwargs={"attributes": attributes},
        )

    @property
    def starts_open(self) -> bool:
        return bool(self.shown) or (self.formset.is_bound and self.formset.has_changed())

    def values(self) -> tuple[Any, ...]:
        edited = []
        for index, form in enumerate(self.formset):
            old = self.shown[index] if index < len(self.shown) else None
            if form.cleaned_data and not form.cleaned_data["DELETE"]:
                edited.append(form.to_value(old))
        return (*edited, *self.kept)
