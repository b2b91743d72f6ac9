"""Rendering the rows that a page repeats hundreds of times, from `templates/jinja2/`.

Jinja2 draws a row three times as fast as Django does. Its templates have the filters and tags of
`templatetags.ui`, and the macros of `controls.html`. They mark a message as `_("…")`, which
`makemessages` finds only at the start of a `{{ }}` or inside a `{% %}`.
"""

import re
from collections.abc import Hashable, MutableMapping
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.utils.safestring import SafeString
from django.utils.translation.trans_real import translation
from jinja2 import Environment, FileSystemLoader
from jinja2.ext import Extension
from jinja2.runtime import Macro

from charsheet.ui.csrf import NO_TOKEN
from charsheet.ui.templatetags import ui

_TAGS = (ui.acts, ui.autosaves, ui.icon, ui.once, ui.opens, ui.posts, ui.steps)


def render_row(template: str, language: str, **values: Hashable) -> SafeString:
    """Render a row, or return it from memory: few of a page's rows change between requests.

    Its forms are yet to be given a token, by `csrf.with_token`.
    """
    render = _render if settings.DEBUG else _render_once
    return render(template, language, **values)


def _render(template: str, language: str, **values: Hashable) -> SafeString:
    return SafeString(_environment(language).get_template(template).render(values))


# About 3 MB. It is typed, so that a text is never taken for safe HTML that equals it.
_render_once = lru_cache(maxsize=1024, typed=True)(_render)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Return a plain dict: copying the usual ChainMap takes a quarter of a row's time."""
        return {**self.globals, **(d or {})}


class _Unindent(Extension):
    """Drop a template's indentation, and the lines that hold only a `{% %}`, from its output."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ *({%[^%]*%})\n|^ +", r"\1", source)


@cache
def _environment(language: str) -> Environment:
    """Return the environment of one language, so that no message has to look up the reader's."""
    environment = _Environment(
        loader=FileSystemLoader(settings.ASSETS / "templates" / "jinja2"),
        autoescape=True,
        auto_reload=settings.DEBUG,
        extensions=[_Unindent],
    )
    environment.filters.update(ui.register.filters)
    environment.globals.update({tag.__name__: tag for tag in _TAGS})
    environment.globals["NO_TOKEN"] = NO_TOKEN
    environment.globals["_"] = cache(translation(language).gettext)
    controls = vars(environment.get_template("controls.html").module)
    environment.globals.update({name: x for name, x in controls.items() if isinstance(x, Macro)})
    return environment
