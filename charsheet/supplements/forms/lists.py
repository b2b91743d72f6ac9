"""Editing a list inside an entry, such as its bonuses."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from charsheet.formats.ids import id_for
from charsheet.supplements.forms.vocabulary import Vocabulary
from rules.core import limits


class ElementForm(forms.Form):
    """The base form for one element of a list inside an entry."""

    title: ClassVar[object]
    add_label: ClassVar[object]
    # With 1, the entry's field is no list: it holds one element, or None.
    max_count: ClassVar[int] = limits.LIST_LENGTH

    def __init__(self, *, vocabulary: Vocabulary, **options: Any) -> None:
        super().__init__(**options)
        self.vocabulary = vocabulary
        # The list's elements, and those that the rows above this one add.
        self.others: Sequence[Any] = ()

    @classmethod
    def initial_from(cls, value: Any) -> dict[str, Any] | None:
        """Return a value's initial data, or None if this form can't express it.

        Such a value is kept as it is.
        """
        raise NotImplementedError

    @classmethod
    def names_of(cls, value: Any) -> Iterable[str]:
        """Return the names that an element is known by, when others come and go around it."""
        return value.name.spellings  # type: ignore[no-any-return]

    def to_value(self, old: Any) -> Any:
        """Return the edited element. `old` is None for a new one."""
        raise NotImplementedError

    def questions(self) -> Iterable[str]:
        """Return what to ask before saving this element, if it was changed."""
        return ()

    def new_id(self, name: str, reserved: Iterable[str] = ()) -> str:
        """Return an id for a new element, which no other in its list has."""
        return id_for(name, {*reserved, *(each.id for each in self.others)})

    def set_choices(self, name: str, choices: dict[str, Any]) -> None:
        """Set a field's choices. What is stored stays one, even if this sheet doesn't know it."""
        stored = self.initial.get(name, [])
        listed = [stored] if isinstance(stored, str) else stored
        unknown = {each: each for each in listed if each not in choices}
        self.fields[name].choices = choices | unknown  # type: ignore[attr-defined]


class ListEditor:
    """The formset that edits one list, keeping the elements that its form can't express."""

    # Whether it starts closed although it holds something, or open although it is empty.
    tucked_away = False
    open_when_empty = False

    def __init__(
        self,
        form: type[ElementForm],
        name: str,
        data: QueryDict | None,
        values: Sequence[Any],
        vocabulary: Vocabulary,
    ) -> None:
        self.name, self.title, self.add_label = name, form.title, form.add_label
        self._values = [(value, form.initial_from(value)) for value in values]
        initial = [shown for _, shown in self._values if shown is not None]
        self._form = form
        self.kept = len(values) - len(initial)
        extra = 0 if initial else 1
        formset = forms.formset_factory(
            form, extra=extra, can_delete=True, max_num=form.max_count, validate_max=True
        )
        self.formset = formset(
            data, prefix=name, initial=initial, form_kwargs={"vocabulary": vocabulary}
        )

    @property
    def starts_open(self) -> bool:
        wanted = self.open_when_empty or (bool(self.formset.initial) and not self.tucked_away)
        return wanted or (self.formset.is_bound and self.formset.has_changed())

    def row_names(self) -> list[list[str]]:
        return [sorted(self._form.names_of(x)) for x, shown in self._values if shown is not None]

    def changed_forms(self) -> list[Any]:
        """Return the forms of the elements that were added or edited, and not removed."""
        return [x for x in self.formset if x.has_changed() and not x.cleaned_data["DELETE"]]

    def questions(self) -> Iterator[str]:
        return (question for form in self.changed_forms() for question in form.questions())

    def values(self) -> tuple[Any, ...]:
        """Return the list as edited."""
        return tuple(new for _, new in self.edits() if new is not None)

    def field_value(self) -> Any:
        """Return what the entry's field is to hold: the list, or its only element."""
        return next(iter(self.values()), None) if self._form.max_count == 1 else self.values()

    def edits(self) -> list[tuple[Any, Any]]:
        """Return each element as (old, new). Old is None if it was added, and new if removed."""
        filled = iter(self.formset)
        pairs = [
            (old, None if shown is None else next(filled, None)) for old, shown in self._values
        ]
        edited, others = [], [old for old, _ in self._values]
        for old, form in (*pairs, *((None, form) for form in filled)):
            if form is None or not form.has_changed():
                edited.append((old, old))
            elif form.cleaned_data["DELETE"]:
                edited.append((old, None))
            else:
                form.others = others
                others.append(form.to_value(old))
                edited.append((old, others[-1]))
        return edited
