"""Putting effects on characters or combatants, and ending them."""

from collections.abc import Sequence

from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import ActionKind, Direction, Dismissal
from charsheet.core.idempotency import atomic
from charsheet.play.services import fights, log
from charsheet.play.services.company import Company
from rules.character import Character
from rules.character.effects import ActiveEffect
from rules.combat import moves
from rules.combat.state.events import Event
from rules.combat.state.scene import Scene
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import effects
from rules.edits.rows import find
from rules.entries.effects import Effect
from rules.sheet import Sheet


def put_on(company: Company, keys: Sequence[str], effect: Effect) -> None:
    """Put an effect on some of a company, as one action."""
    if not company.directs:
        raise Refusal("gm_sets_conditions")

    def edit(sheet: Sheet) -> Character:
        return effects.put_on(sheet, ActiveEffect(effect))

    _edit_and_log(company, keys, edit, Direction(), "effect_begins", effect.name)


def end(company: Company, key: str, effect_key: str) -> None:
    """End an effect: any for a GM, and for a player one that their own spell or item gave."""
    seen = find(find(company.members, key).sheet.character.play.effects, effect_key)

    def edit(sheet: Sheet) -> Character:
        active = find(sheet.character.play.effects, effect_key)
        if not company.may_end(active):
            raise Refusal("gm_sets_conditions")
        return effects.end(sheet, effect_key)

    kind = Direction() if company.directs else Dismissal()
    _edit_and_log(company, [key], edit, kind, "effect_ends", seen.name)


def events_about(company: Company, keys: Sequence[str], code: str, what: Text) -> list[Event]:
    """Return one event that names the party's characters, and one for GMs that names the NPCs."""
    events = []
    for npc in (False, True):
        members = (company.members[key] for key in keys)
        if names := ", ".join(each.name for each in members if each.npc == npc):
            is_hidden = npc and not company.opened
            events.append(Event(code, names, what=what, hidden="all" if is_hidden else ""))
    return events


def _edit_and_log(
    company: Company,
    keys: Sequence[str],
    edit: actions.Edit,
    kind: ActionKind,
    code: str,
    what: Text,
) -> None:
    events = events_about(company, keys, code, what)
    if company.opened:

        def change(scene: Scene) -> Scene:
            return moves.edit_combatants(scene, keys, edit, events)

        fights.change_by_hand(company.opened, change)
        return
    edits = {int(key): edit for key in keys}
    with atomic():
        if action := actions.apply_edits(user=company.user, edits=edits, kind=kind).action:
            log.write(user=company.user, to=company.log, events=events, action=action)
