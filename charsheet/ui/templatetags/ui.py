"""Filters and tags that every template has."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from charsheet import wording
from charsheet.ui.markdown import markdown
from charsheet.ui.responses import Notice
from charsheet.wording import line_text, numbers
from charsheet.wording.labels import LABELS
from charsheet.wording.optional_rules import OPTIONAL_RULES
from charsheet.wording.purposes import PURPOSES
from rules.character.terms import CampaignRules
from rules.core.text import fingerprint
from rules.entries.placeholders import show_blanks

_ROLES = {"refusal": "alert", "notice": "status", "comment": "note", "proposal": "note"}

register = template.Library()

register.filter(fingerprint)
register.filter(markdown)
register.filter(show_blanks)
register.filter(numbers.text)
register.filter(numbers.figures)
register.filter(numbers.number)
register.filter(numbers.signed)
register.filter(numbers.money)
register.filter(numbers.signed_money)
register.filter(numbers.cents)
register.filter(numbers.percent)
register.filter(numbers.whole_percent)
register.filter(numbers.tenths)
register.filter(numbers.mean)
register.filter(numbers.duration)
register.filter(numbers.weight)
register.filter(numbers.length_unit)
register.filter("length_in", numbers.length)
register.filter(line_text.damage)
register.filter(line_text.distance)
register.filter(line_text.next_level)
register.filter(wording.explain)
register.filter(wording.name_part)


@register.filter
def label(code: str | int) -> str:
    return str(LABELS[code])


@register.filter
def purpose(id: str) -> str:
    return str(PURPOSES.get(id, ""))


@register.simple_tag
def optional_rules(rules: CampaignRules, only: str = "") -> SafeString:
    """A paragraph for each that is turned on."""
    on = (OPTIONAL_RULES[name] for name in only.split() or OPTIONAL_RULES if getattr(rules, name))
    return format_html_join("", '<p class="help"><b>{}.</b> {}</p>', on)


@register.filter
def at(notices: Mapping[str, list[Notice]] | None, anchor: object) -> str:
    """The notices that belong here."""
    here = notices.get(str(anchor)) if notices else None
    if not here:
        return ""
    shown = (
        (each.kind, _ROLES[each.kind], each.message, _button(*each.button) if each.button else "")
        for each in here
    )
    return format_html_join("", '<p class="{}" role="{}">{}{}</p>', shown)


def _button(label: str, url: str) -> str:
    return format_html(" <button {}>{}</button>", acts(url), label)


@register.filter
def bar(share: Fraction) -> SafeString:
    """Decoration: the figure always stands beside it."""
    return SafeString(f'<progress value="{float(share):.3f}" aria-hidden="true"></progress>')


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag
@cache
def stylesheets(names: str) -> SafeString:
    """Links to files in static/css, in the order that they are named."""
    urls = ((static(f"css/{name}.css"),) for name in names.split())
    return format_html_join("\n", '<link rel="stylesheet" href="{}">', urls)


@register.simple_tag
@cache
def script(name: str) -> SafeString:
    return format_html('<script defer src="{}"></script>', static(f"js/{name}.js"))


@register.simple_tag
def opens(*url: str) -> SafeString:
    """The attributes of a link to a dialog."""
    return format_html('href="{0}" hx-get="{0}"', "".join(url))


@register.simple_tag
def posts(*url: str) -> SafeString:
    """The attributes of a form that is sent by htmx if it is there."""
    return format_html('method="post" action="{0}" hx-post="{0}"', "".join(url))


@register.simple_tag
def autosaves(*url: str) -> SafeString:
    """The attributes of a form that saves its field as soon as it changes."""
    return format_html('{} hx-trigger="change" data-autosave', posts(*url))


@register.simple_tag
def lists(*url: str) -> SafeString:
    """The attributes of the one form around a list of rows, whose fields each save alone."""
    return format_html(
        'method="post" action="{}" autocomplete="off" data-autosave data-rows', "".join(url)
    )


@register.simple_tag
def acts(*url: str) -> SafeString:
    """The attributes of a button that posts on its own, through the layout's empty form."""
    return format_html('form="act" formaction="{0}" hx-post="{0}"', "".join(url))


@register.simple_tag
def steps(*url: str) -> SafeString:
    """Like `acts`, for a stepper's button, which counts every press."""
    return format_html('form="step" formaction="{0}" hx-post="{0}"', "".join(url))


@register.simple_tag
def once() -> SafeString:
    """Make a form count once, however often it is sent: see `ui.repeats`."""
    return SafeString('<input type="hidden" name="request_key" value="">')


@register.simple_tag
def polls(url: str, revision: object) -> SafeString:
    """The attributes of an element that asks for the page again whenever it is out of date."""
    return format_html(
        'id="poll" hx-get="{}?seen={}" hx-trigger="every {}ms, refresh"',
        url,
        revision,
        settings.POLL_MILLISECONDS,
    )


@register.simple_tag
def searches(url: str) -> SafeString:
    """The attributes of a form that filters its page as it is typed in, and keeps the address."""
    return format_html(
        'hx-get="{}" hx-trigger="input delay:120ms, submit" hx-sync="this:replace" '
        'hx-disinherit="*" data-keeps-address',
        url,
    )


@register.simple_tag
def redraws(url: str) -> SafeString:
    """The attributes of the part of a form that is drawn again as its fields change."""
    return format_html(
        'hx-get="{}" hx-trigger="input delay:120ms" hx-include="closest form" '
        'hx-params="not csrfmiddlewaretoken"',
        url,
    )


@register.simple_tag
def rows(markup: Any, kind: str, lines: Iterable[object]) -> SafeString:
    """The lines of a sheet, through a `characters.display.rows.RowMarkup`."""
    html: SafeString = markup.render(lines, kind)
    return html
