"""Whom the play view is about: a character, or one combatant of a fight."""

from dataclasses import dataclass
from functools import partial

from django.http import Http404

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.characters.services.actions import Edit, change
from charsheet.play.models import Stage
from charsheet.play.services import fights
from charsheet.play.services.open_encounter import OpenEncounter, open_encounter, running_encounters
from rules.combat import moves, steps
from rules.sheet import Sheet


@dataclass(frozen=True)
class PlayedCharacter:
    user: User
    record: Character
    sheet: Sheet
    name: str
    url: str
    is_gm: bool
    # The fight that it is in, and its key there.
    opened: OpenEncounter | None = None
    key: str = ""

    @property
    def awaited(self) -> bool:
        opened = self.opened
        running = opened is not None and opened.encounter.stage == Stage.RUNNING
        return bool(opened and running and steps.awaited(opened.scene) == self.key)

    @property
    def log(self) -> Campaign | Character:
        """Where its rolls are written."""
        return self.record.campaign or self.record

    @property
    def sets_conditions(self) -> bool:
        return self.is_gm or not self.record.campaign_id

    def edit(self, edit: Edit) -> None:
        if self.opened is None:
            change(user=self.user, pk=self.record.pk, edit=edit)
        else:
            move = partial(moves.edit, key=self.key, change=edit)
            fights.play(user=self.user, encounter=self.opened.encounter, move=move, by=self.key)


def open_played(
    user: User, pk: int, encounter_pk: int | None = None, combatant: str = ""
) -> PlayedCharacter:
    """`pk` is that of the campaign if there is an encounter, and else of the character."""
    if encounter_pk is None:
        record, sheet = store.open_sheet(access.characters_to_edit(user), pk)
        is_gm = access.rights(user, record).is_gm
        url = f"{record.get_absolute_url()}play/"
        return PlayedCharacter(
            user, record, sheet, record.name, url, is_gm, *_fight_of(user, record)
        )
    opened = open_encounter(user, pk, encounter_pk)
    scene, encounter = opened.scene, opened.encounter
    if combatant not in scene.combatants or not opened.controls(combatant):
        raise Http404
    return PlayedCharacter(
        user,
        opened.records[scene.combatants[combatant].character],
        scene.sheets[combatant],
        scene.name(combatant),
        f"{encounter.get_absolute_url()}combatants/{combatant}/",
        opened.is_gm,
        opened,
        combatant,
    )


def _fight_of(user: User, record: Character) -> tuple[OpenEncounter | None, str]:
    """While a character fights, its changes are moves: they call for rolls, and can be undone."""
    for opened in running_encounters(user, record.campaign_id):
        for key, each in opened.scene.combatants.items():
            if each.character == record.pk and not each.copy:
                return opened, key
    return None, ""
