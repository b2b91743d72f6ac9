"""Fast rendering for a row that a page repeats hundreds of times.

Django takes about a millisecond over one. So its template is rendered once, with a hole for each
text, and every row fills those holes.
"""

import re
from collections.abc import Hashable
from functools import lru_cache
from html import escape

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

_MARKUP = re.compile("[<>&\"']")
_HOLE = re.compile("\ue000(\\w+)\ue001")


def render_stencil(template: str, language: str, **values: Hashable) -> SafeString:
    """Render a template by filling its cached stencil with these values.

    The template may print a text, and test whether it is empty, but not look into it. Any other
    value is open to it, and each different one takes a stencil of its own.
    """
    texts, shape = {}, []
    for name, value in values.items():
        if isinstance(value, str) and value:
            harmless = isinstance(value, SafeString) or not _MARKUP.search(value)
            texts[name] = value if harmless else escape(value)
        else:
            shape.append((name, value))
    return SafeString(_stencil(template, language, tuple(texts), tuple(shape)) % texts)


@lru_cache(maxsize=2048)
def _stencil(
    template: str, language: str, holes: tuple[str, ...], shape: tuple[tuple[str, Hashable], ...]
) -> str:
    """Render a template to a %-format string, with a placeholder for each of the `holes`."""
    context = {**dict(shape), **{name: f"\ue000{name}\ue001" for name in holes}}
    html = re.sub(r"\s*\n\s*", "\n", render_to_string(template, context))
    return _HOLE.sub(
        lambda hole: f"%({hole[1]})s" if hole[1] in holes else "", html.replace("%", "%%")
    )
