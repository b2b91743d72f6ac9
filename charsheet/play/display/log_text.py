"""The log, and each event of it in words, with its arithmetic."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from charsheet.characters.display.history_text import difference_text
from charsheet.formats import values
from charsheet.play.display.run_text import Account, account_of
from charsheet.play.models import Automatic, LogEntry
from charsheet.wording import name_part
from charsheet.wording.events import EVENTS, STEPS
from charsheet.wording.numbers import number, signed, text
from rules.combat.state import fight
from rules.combat.state.events import DamageRoll, Event, for_players
from rules.combat.state.scene import Scene
from rules.combat.steps import casting
from rules.combat.turns.maneuvers import MANEUVERS
from rules.core.figures import Part
from rules.core.text import NO_TEXT
from rules.dice.rolls import Check, Roll
from rules.edits.health import place_name

# A run of turns may hold hundreds, so a page stops at the entry that goes past this.
MOST_LINES = 200


class Line(NamedTuple):
    """An event, with its sentence and its arithmetic in the reader's language."""

    event: Event
    words: str
    sums: str

    @property
    def faces(self) -> tuple[int, ...]:
        """The faces of the dice that count."""
        roll, damage = self.event.roll, self.event.damage
        return roll.kept if roll else damage.faces if damage else ()


def event_text(event: Event) -> Line:
    if event.names:
        event = event.read_in(get_language())
    facts = {"who": event.who, "whom": event.whom, "what": text(event.what), "amount": event.amount}
    sums = ""
    if event.roll:
        sums = _roll_text(event.roll)
    elif event.damage:
        sums = damage_text(event.damage)
    elif event.differences:
        sums = "; ".join(map(difference_text, event.differences))
    elif event.code == "feint_works" and event.amount:
        sums = _("%(penalty)s to the defense") % {"penalty": -event.amount}
    return Line(event, EVENTS[event.code] % facts, sums)


def step_text(scene: Scene, step: fight.AnyStep) -> str:
    """Return a sentence that says what the fight is waiting for."""
    other, what = "", NO_TEXT
    match step:
        case fight.DefenseStep(strike=strike):
            other, what = strike.attacker, strike.name
        case fight.StrikeStep(strike=strike):
            other, what = strike.target, strike.name
        case fight.FeintStep() | fight.ResistStep():
            other = step.foe
        case fight.WithstandStep():
            what = step.dose.name
        case fight.DoseStep():
            other, what = step.target, step.dose.name
        case fight.BurnStep():
            what = place_name(scene.sheets[step.actor], step.place)
        case fight.RepeatStep():
            what = scene.play(step.actor).effects[step.effect].name
    facts = {"who": scene.name(step.actor), "whom": other and scene.name(other), "what": text(what)}
    return str(STEPS[step.kind] % facts)


def stance_text(scene: Scene, key: str, in_full: bool) -> list[str]:
    """Describe a combatant's maneuver and, if `in_full`, its option and what it built up.

    An NPC's plans are for the GM.
    """
    stance = scene.stance(key)
    if not stance.maneuver:
        return []
    maneuver = MANEUVERS[stance.maneuver]
    if not in_full:
        return [text(maneuver.name)]
    option = text(maneuver.option_name(stance.option))
    told = [": ".join(filter(None, (text(maneuver.name), option, stance.note)))]
    if (spell := casting.in_progress(stance)) and spell.spell in scene.sheets[key].skills:
        name = text(scene.sheets[key].skills[spell.spell].name)
        told.append(f"{name} {stance.streak}/{spell.seconds}")
    built = (
        (stance.aim, _("turns aiming at %(foe)s: %(amount)s")),
        (stance.evaluation, _("+%(amount)s against %(foe)s")),
        (stance.feint, _("%(foe)s is fooled")),
    )
    for focus, words in built:
        if focus and focus.foe in scene.combatants:
            told.append(words % {"foe": scene.name(focus.foe), "amount": focus.amount})
    return told


def level_text(check: Check | Roll) -> str:
    """Spell out a level's parts, as in "Spear 13, +4 All-Out Attack, ▽ Too close"."""
    first, *rest = check.parts
    dice = (f"{'▽' * int(part.amount)} {name_part(part)}" for part in check.misfortunes)
    added = (f"{signed(part.amount)} {name_part(part)}" for part in rest)
    return ", ".join([f"{name_part(first)} {number(first.amount)}", *added, *dice])


def damage_text(damage: DamageRoll) -> str:
    """Spell out damage, as in "1d8 → 6, +2 burst, DR 13 → 7 by Crushing 1: 1 damage"."""
    steps = [f"{damage.dice} → {damage.total}", *extras_text(damage.extras)]
    if damage.dr != damage.dr_faced:
        figures = {"dr": damage.dr, "faced": damage.dr_faced, "cause": text(damage.by)}
        steps.append(_("DR %(dr)s → %(faced)s by %(cause)s") % figures)
    elif damage.dr is not None:
        steps.append(f"{_('DR')} {damage.dr}")
    sums = ", ".join([*steps, *extras_text(damage.after_dr)])
    if damage.injury is None:
        return sums
    return _("%(sums)s: %(injury)s damage") % {"sums": sums, "injury": damage.injury}


def extras_text(parts: Iterable[Part]) -> list[str]:
    """Spell out each part that isn't zero, as in "+2 burst"."""
    named = ((part.amount, name_part(part)) for part in parts if part.amount)
    return [f"{signed(amount)} {name[:1].lower()}{name[1:]}" for amount, name in named]


def _roll_text(roll: Roll) -> str:
    figures = {"total": roll.total, "level": roll.level, "margin": signed(roll.margin)}
    sums = _("%(total)s against %(level)s, margin %(margin)s") % figures
    return f"{sums} · {level_text(roll)}" if roll.parts[1:] or roll.misfortunes else sums


class LogText(NamedTuple):
    entry: LogEntry
    lines: list[Line]
    # For a run of automatic turns.
    account: Account | None


def log_text(found: Iterable[LogEntry], is_gm: bool) -> list[LogText]:
    """Put log entries into words, leaving out what is hidden unless the reader is a GM."""
    texts, room = [], MOST_LINES
    for entry in found:
        if room <= 0:
            break
        events = [values.load(Event, each) for each in entry.events]
        visible = events if is_gm else for_players(events)
        lines = [event_text(each) for each in visible]
        is_run = entry.automatic == Automatic.TURNS and len(lines) > 1
        account = account_of([(line.event, line.words) for line in lines]) if is_run else None
        texts.append(LogText(entry, lines, account))
        room -= len(lines)
    return texts


def log_page(
    entries: QuerySet[LogEntry], is_gm: bool, before: int | None, size: int
) -> tuple[list[LogText], int | None]:
    """Put the entries before an id into words. Also return the next page's `before`, if any.

    Pages can't be numbered, since long entries cut one short.
    """
    found = list((entries.filter(pk__lt=before) if before else entries)[: size + 1])
    texts = log_text(found[:size], is_gm)
    return texts, texts[-1].entry.pk if len(found) > len(texts) else None


def latest_of(log: Iterable[LogText]) -> list[LogText]:
    """Return a person's latest move and all that followed by itself, the oldest first."""
    latest = []
    for told in (each for each in log if not each.entry.undone):
        latest.append(told)
        if not told.entry.automatic:
            break
    return latest[::-1]
