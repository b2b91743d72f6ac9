"""The search boxes that add rows to a sheet."""

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from charsheet.characters.display.cards import Card
from charsheet.ui.jinja import render_row
from charsheet.ui.templatetags.ui import at

register = template.Library()


@register.simple_tag
def picker(
    card: Card,
    id: str,
    section: str,
    label: str,
    flag: str = "",
    kind: str = "",
    on_page: object = None,
) -> SafeString:
    """Render a box that searches a section, or a placeholder if it is `on_page` already.

    `flag` is sent with each search. With a `kind`, a link browses that part of the catalogue.
    """
    return render_row(
        "characters/picker.html",
        get_language(),
        id=id,
        home=card.home,
        url=f"{card.home}pick/{section}/",
        label=str(label),
        flag=flag,
        kind=kind,
        is_unchanged=bool(on_page),
        notices=at(card.notices, id),
    )
