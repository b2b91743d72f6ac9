"""Taking a death out of a fight's log, once the mistyped HP that caused it are corrected."""

from dataclasses import replace

from charsheet.formats import values
from charsheet.play.models import Encounter
from rules.combat.state.events import Event
from rules.combat.state.scene import Scene


def erase_corrected_deaths(encounter: Encounter, before: Scene, after: Scene) -> None:
    """Erase each death that the move from `before` to `after` took back. It is logged already."""
    for key in before.combatants.keys() & after.combatants.keys():
        if before.play(key).posture_if_corrected and "dead" not in after.play(key).effects:
            _erase_death(encounter, {after.name(key, language) for language in ("en", "es")})


def _erase_death(encounter: Encounter, names: set[str]) -> None:
    """Go back through the log as far as somebody's death, and leave out all that tells of it."""
    for entry in encounter.log.order_by("-pk").iterator(chunk_size=20):
        events = [values.load(Event, each) for each in entry.events]
        kept = [each for each in events if not (each.code == "dies" and each.who in names)]
        told = [_without_death(each) if each.who in names else each for each in kept]
        if told != events:
            entry.events = [values.dump(each) for each in told]
            entry.save(update_fields=["events"])
        if len(kept) < len(events):
            return


def _without_death(event: Event) -> Event:
    others = (each for each in event.differences if (each.section, each.key) != ("effects", "dead"))
    return replace(event, differences=tuple(others))
