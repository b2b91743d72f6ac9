"""Whom the play view is about: a character, or one combatant of a fight."""

from dataclasses import dataclass

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.characters.services.actions import Changed, Edit, change
from charsheet.core.errors import NotFound
from charsheet.play.models import Stage
from charsheet.play.services import fights
from charsheet.play.services.open_encounter import OpenEncounter, open_encounter, running_encounters
from rules.core.refusals import Refusal
from rules.sheet import Sheet


@dataclass(frozen=True)
class PlayedCharacter:
    user: User
    record: Character
    rights: access.Rights
    sheet: Sheet
    name: str
    url: str
    # The fight that it is in, and its key there.
    opened: OpenEncounter | None = None
    key: str = ""

    @property
    def own_key(self) -> str:
        """What it goes by among others: its key in a fight, or else its id."""
        return self.key or str(self.record.pk)

    @property
    def copy(self) -> int:
        """Its number if it is a copy of an NPC, and otherwise 0."""
        return self.opened.scene.combatant(self.key).copy if self.opened else 0

    @property
    def can_give(self) -> bool:
        """Whether it may give things to the party. A copy of an NPC only leaves them as loot."""
        return self.record.campaign_id is not None and not self.copy

    @property
    def log(self) -> Campaign | Character:
        """The campaign or the character whose log its rolls are written to."""
        return self.record.campaign or self.record


def open_played(
    user: User, pk: int, encounter_pk: int | None = None, combatant: str = ""
) -> PlayedCharacter:
    """Open a character, or a combatant of an encounter, for the play view.

    `pk` is that of the campaign if there is an encounter, and else of the character.
    """
    if encounter_pk is None:
        record, sheet = store.open_sheet(access.characters_to_edit(user), pk)
        name, url = record.name, f"{record.get_absolute_url()}play/"
        fight = _fight_of(user, record)
    else:
        opened = open_encounter(user, pk, encounter_pk)
        scene, encounter = opened.scene, opened.encounter
        if combatant not in scene.combatants or not opened.controls(combatant):
            raise NotFound
        record, sheet = (
            opened.records[scene.combatant(combatant).character],
            scene.sheets[combatant],
        )
        name, url = scene.name(combatant), f"{encounter.get_absolute_url()}combatants/{combatant}/"
        has_left = encounter.stage == Stage.ENDED and not scene.combatant(combatant).copy
        fight = _fight_of(user, record) if has_left else (opened, combatant)
    return PlayedCharacter(user, record, access.rights_over(user, record), sheet, name, url, *fight)


def edit_played(played: PlayedCharacter, edit: Edit) -> Changed | None:
    """Apply an edit from the play view. In a fight, return None.

    There the edit is a move: it may call for rolls, and is undone from the fight.
    """
    if played.opened is None:
        return change(user=played.user, pk=played.record.pk, edit=edit)
    encounter = played.opened.encounter
    fights.edit_sheet(user=played.user, encounter=encounter, key=played.key, edit=edit)
    return None


def set_condition(played: PlayedCharacter, edit: Edit) -> None:
    if not played.rights.sets_conditions:
        raise Refusal("gm_sets_conditions")
    edit_played(played, edit)


def _fight_of(user: User, record: Character) -> tuple[OpenEncounter | None, str]:
    """Return the running encounter that a character is in and its key there, or (None, "")."""
    for opened in running_encounters(user, record.campaign_id):
        for key, each in opened.scene.combatants.items():
            if each.character == record.pk and not each.copy:
                return opened, key
    return None, ""
