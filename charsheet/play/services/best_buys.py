"""What a character's best buys are worked out from: its recent rolls, and the talents on offer."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters.models import Character
from charsheet.characters.services.searching import Catalogue, new_row
from charsheet.play.services import log
from charsheet.supplements.models import Supplement
from rules import traits
from rules.core.text import Text
from rules.edits.best_buys.purchases import is_talent
from rules.sheet import Sheet
from rules.traits import TraitRow

# How far back in the log "lately" goes: a few evenings of a whole party.
RECENT_ENTRIES = 500


def count_recent_rolls(user: User, record: Character) -> Counter[Text]:
    """Count the character's rolls by what was rolled, in the log as the user may read it."""
    is_gm = not record.campaign or access.rights_over(user, record).is_gm
    entries = log.entries(record.campaign or record, is_gm).filter(undone=False)
    names = Counter(
        (event["what"].get("en", ""), event["what"].get("es", ""))
        for events in entries.values_list("events", flat=True)[:RECENT_ENTRIES]
        for event in events
        if "roll" in event and "what" in event and _is_rolled_by(event, record)
        if is_gm or not event.get("hidden")
    )
    return Counter({Text(*name): times for name, times in names.items()})


def _is_rolled_by(event: Mapping[str, object], record: Character) -> bool:
    """Return whether a stored roll is the character's. One from an old log has only a name."""
    if "character" in event:
        return event["character"] == record.pk
    return not record.campaign or event.get("who") == record.name


def talents_on_offer(user: User, record: Character, sheet: Sheet) -> list[TraitRow]:
    """Return new rows for the talents that the character may take, and doesn't have.

    Of several that do the same for the same price, only the first is offered.
    """
    catalogue = Catalogue.of(user, record, sheet)
    held = {name for line in sheet.traits.values() for name in line.row.entry.name.spellings}
    offered: dict[str, TraitRow] = {}
    for supplement in catalogue.first or catalogue.supplements:
        for effect, rows in _talents_of(supplement, supplement.revision).items():
            allowed = (
                row
                for row in rows
                if held.isdisjoint(row.entry.name.spellings)
                and not catalogue.bans.cover("traits", row.source, row.entry)
            )
            if effect not in offered and (row := next(allowed, None)):
                offered[effect] = row
                held |= row.entry.name.spellings
    return list(offered.values())


@lru_cache(maxsize=64)
def _talents_of(supplement: Supplement, revision: int) -> dict[str, list[TraitRow]]:
    """Read a supplement's talents, once for each of its revisions, by what they do and cost."""
    talents = defaultdict(list)
    entries = supplement.entries.filter(kind="traits", points__gt=0, data__has_key="bonuses")
    for entry in entries.order_by("pk"):
        if is_talent(value := entry.value):
            effect = value.bonuses, value.prerequisites, traits.initial_cost(value)
            talents[repr(effect)].append(new_row(entry))
    return dict(talents)
