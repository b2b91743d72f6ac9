"""Form fields that read what people type in either language."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from charsheet import wording
from charsheet.wording import numbers
from rules.core import limits, units
from rules.core.refusals import Refusal
from rules.core.text import Text

_NUMBER = re.compile(r"[+-]?(\d{1,15}([.,]\d{0,15})?|[.,]\d{1,15})", re.ASCII)
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def post_data(request: HttpRequest) -> QueryDict | None:
    """Return what to bind a form to: the POST data, or None on a GET."""
    return request.POST if request.method == "POST" else None


def first_error(form: forms.BaseForm) -> str:
    return str(next(iter(form.errors.values()))[0])


@contextmanager
def refusals_as_errors(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Catch a Refusal, and add it to the form as an error."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, wording.explain(refusal))


class NumberField(forms.Field):
    """A decimal number, typed as 6,25 or as 6.25."""

    places = 4
    default_error_messages = {"required": _("Type a number.")}

    def __init__(
        self, *, low: int = -limits.POINTS, high: int = limits.POINTS, **options: Any
    ) -> None:
        self.low, self.high = low, high
        super().__init__(**options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # A phone's number pad has no minus sign.
        mode = "text" if self.low < 0 else "decimal"
        return {"inputmode": mode, "autocomplete": "off", "class": "number"}

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, int | Decimal):
            return value
        written = numbers.number(value)
        return f"{written}0" if _MAYBE_THOUSANDS.fullmatch(written) else written

    def to_python(self, value: Any) -> Decimal | int | None:
        typed = "".join(str("" if value is None else value).split()).replace("−", "-")
        if not typed:
            return None
        if not _NUMBER.fullmatch(typed):
            raise ValidationError(gettext("“%(typed)s” is not a number.") % {"typed": typed[:30]})
        if _MAYBE_THOUSANDS.fullmatch(typed):
            raise ValidationError(self._ambiguous(typed))
        number = Decimal(typed.replace(",", "."))
        if number * 10**self.places % 1:
            raise ValidationError(self._too_precise())
        if not self.low <= number <= self.high:
            bounds = {"low": numbers.number(self.low), "high": numbers.number(self.high)}
            raise ValidationError(gettext("Type a number from %(low)s to %(high)s.") % bounds)
        return number if self.places else int(number)

    def _ambiguous(self, typed: str) -> str:
        spellings = {"typed": typed, "whole": re.sub("[.,]", "", typed)}
        if not self.places:
            return gettext("Type it without a separator: %(whole)s.") % spellings
        return (
            gettext("“%(typed)s” can be read two ways. Type %(whole)s or %(typed)s0.") % spellings
        )

    def _too_precise(self) -> str:
        if not self.places:
            return gettext("Type a whole number.")
        return gettext("Use at most %(places)s decimals.") % {"places": self.places}


class WholeNumberField(NumberField):
    places = 0


class LengthField(NumberField):
    places = 6

    def __init__(self, *, required: bool = False, **options: Any) -> None:
        super().__init__(low=0, high=limits.MEASURE, required=required, **options)

    def set_units(self, system: str) -> None:
        """Add the unit of a metric or imperial `system` to the label."""
        self.label = f"{self.label} ({numbers.length_unit(system)})"


class WeightField(LengthField):
    """A weight that is typed in the user's units, and cleaned to kilograms."""

    imperial = False

    def set_units(self, system: str) -> None:
        self.imperial = system == "imperial"
        self.label = f"{self.label} ({'lb' if self.imperial else 'kg'})"

    def prepare_value(self, value: Any) -> Any:
        converted = self.imperial and isinstance(value, Decimal)
        return super().prepare_value(units.pounds(value) if converted else value)

    def to_python(self, value: Any) -> Decimal | int | None:
        typed = super().to_python(value)
        return units.kilograms(Decimal(typed)) if typed and self.imperial else typed


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=limits.NAME_LENGTH, **options)


class ProseField(forms.CharField):
    def __init__(self, rows: int = 3, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(max_length=limits.PROSE_LENGTH, required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and then sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


def edited_text(text: Text, typed: str) -> Text:
    """Return `text` if it was left as shown, or else what was typed, in this language alone.

    New words outdate the other language too.
    """
    return text if typed == numbers.text(text) else Text.written_in(get_language(), typed)


class _SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    """A field for several files, which cleans to a list."""

    widget = _SeveralFiles

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [file for each in data or [None] if (file := clean_one(each, initial))]


def read_upload(file: Any, megabytes: int) -> bytes:
    """Read an uploaded file, but only one byte past the limit: enough to tell that it is over."""
    return bytes(file.read(megabytes * 2**20 + 1))
