"""Catalogue entries as the pickers and the browser list them for one character."""

from collections.abc import Hashable, Iterator

from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from charsheet.supplements.models import Entry
from charsheet.ui.jinja import render_row
from charsheet.wording import line_text
from charsheet.wording.labels import FACTS, LABELS
from charsheet.wording.numbers import money, number, signed, text, weight
from charsheet.wording.prerequisites import describe
from rules.character.bans import Bans
from rules.core import limits
from rules.entries.bonuses import AttributeBonus, DRBonus
from rules.gear import Item
from rules.sheet import Sheet
from rules.sheet.previews import Preview, previews
from rules.skills import Skill
from rules.skills.spells import college_name
from rules.traits import Trait

DESCRIPTION_LENGTH = 120


class Listing:
    """A catalogue entry, worded for one character. `lacks` is its unmet prerequisites."""

    def __init__(self, listed: Entry, preview: Preview, units: str, bans: Bans) -> None:
        entry, supplement = listed.value, listed.supplement
        self.pk, self.entry, self.preview = listed.pk, entry, preview
        self.banned = bans.cover(listed.kind, supplement.slug, entry)
        self.title = text(entry.title)
        # What tells it from others of its name.
        self.facts = " · ".join(str(each) for each in _facts(entry, preview, units) if each)
        self.source = "" if supplement.slug == "core" else text(supplement.name)
        self.description = _truncate(text(entry.description))
        self.lacks = _truncate(describe(preview.missing)) if preview.missing else ""

    def picker_row(self, url: str) -> SafeString:
        """Render it as a picker's result, which `url` adds to the sheet."""
        preview = self.preview
        return self._render(
            "result",
            url=url,
            asks=preview.asks or bool(self.lacks),
            untrained="" if preview.untrained is None else str(preview.untrained),
            first_level="" if preview.first_level is None else str(preview.first_level),
        )

    def catalogue_row(self, detail: str | None) -> SafeString:
        """Render it as a row of the catalogue, with a checkbox.

        `detail` is what was typed beside the checkbox, or None if that isn't ticked.
        """
        entry = self.entry
        names = ((text(each),) for each in getattr(entry, "specializations", ()))
        return self._render(
            "listing",
            pk=str(self.pk),
            ticked=detail is not None,
            detail=detail or "",
            asks_detail=isinstance(entry, Trait) and entry.asks_detail,
            asks_specialization=isinstance(entry, Skill) and entry.needs_specialization,
            suggestions=format_html_join("", '<option value="{}">', names),
            longest=limits.NAME_LENGTH,
            first_quantity=number(entry.first_quantity) if isinstance(entry, Item) else "",
        )

    def _render(self, template: str, **values: Hashable) -> SafeString:
        values |= {
            "on_sheet": self.preview.on_sheet,
            "banned": self.banned,
            "title": self.title,
            "facts": self.facts,
            "source": self.source,
            "description": self.description,
            "lacks": self.lacks,
        }
        return render_row(f"characters/{template}.html", get_language(), **values)


def listings(sheet: Sheet, entries: list[Entry], units: str) -> list[Listing]:
    """Word each entry for a list, with a preview of what it would be on this sheet."""
    seen: dict[int, Preview] = {}
    for kind in {entry.kind for entry in entries}:
        of_kind = {entry.pk: entry.value for entry in entries if entry.kind == kind}
        seen |= zip(of_kind, previews(sheet, kind, of_kind.values()), strict=True)
    return [Listing(entry, seen[entry.pk], units, sheet.terms.rules.bans) for entry in entries]


def _truncate(words: str) -> str:
    is_long = len(words) > DESCRIPTION_LENGTH
    return Truncator(words).chars(DESCRIPTION_LENGTH) if is_long else words


def _facts(entry: Trait | Item | Skill, preview: Preview, units: str) -> Iterator[object]:
    """Yield the short facts shown beside an entry's name. Some may be empty."""
    if isinstance(entry, Trait):
        yield line_text.trait_cost(entry)
    elif isinstance(entry, Item):
        yield from _item_facts(entry, units)
    elif entry.is_magic:
        yield text(college_name(entry.power_source))
        yield ", ".join(text(college_name(each)) for each in entry.colleges)
        if cost := entry.facts_by_name.get("casting_cost"):
            yield f"{FACTS['casting_cost']}: {cost[:30]}"
    else:
        yield from (text(preview.attribute), LABELS[entry.difficulty])


def _item_facts(item: Item, units: str) -> Iterator[object]:
    yield item.kind != "shield" and item.damage
    if dr := [x.amount for x in item.bonuses if isinstance(x, DRBonus) and not x.against]:
        yield f"{_('DR')} {number(max(dr))}"
    for bonus in item.bonuses:
        if isinstance(bonus, AttributeBonus) and bonus.attribute == "block":
            yield f"{LABELS['block']} {signed(bonus.amount)}"
    yield item.weight and weight(item.weight, units)
    yield item.price and money(item.price)
