"""Whom the play view is about: a character, or one combatant of a fight."""

from dataclasses import dataclass
from functools import partial

from django.http import Http404

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.changes import Edit, change
from charsheet.characters.models import Character
from charsheet.party import campaigns
from charsheet.play import fighting
from charsheet.play.arenas import open_arena
from charsheet.play.models import Encounter
from rules.combat import moves
from rules.sheet import Sheet


@dataclass(frozen=True)
class Seat:
    user: User
    record: Character
    sheet: Sheet
    name: str
    url: str
    is_gm: bool
    encounter: Encounter | None = None
    key: str = ""

    @property
    def log(self) -> Campaign | Character:
        """Where its rolls are written."""
        return self.record.campaign or self.record

    @property
    def sets_conditions(self) -> bool:
        return self.is_gm or not self.record.campaign_id

    def edit(self, edit: Edit) -> None:
        if self.encounter is None:
            change(user=self.user, pk=self.record.pk, edit=edit)
        else:
            move = partial(moves.edit, key=self.key, change=edit)
            fighting.play(user=self.user, encounter=self.encounter, move=move, by=self.key)


def take_seat(user: User, pk: int, encounter_pk: int | None = None, combatant: str = "") -> Seat:
    """`pk` is that of the campaign if there is an encounter, and else of the character."""
    if encounter_pk is None:
        record, sheet = store.open_sheet(access.characters_to_edit(user), pk)
        is_gm = record.campaign_id is not None and campaigns.is_gm(user, record.campaign_id)
        return Seat(user, record, sheet, record.name, f"{record.get_absolute_url()}play/", is_gm)
    arena = open_arena(user, pk, encounter_pk)
    scene, encounter = arena.scene, arena.encounter
    if combatant not in scene.combatants or not arena.controls(combatant):
        raise Http404
    return Seat(
        user,
        arena.records[scene.combatants[combatant].character],
        scene.sheets[combatant],
        scene.name(combatant),
        f"{encounter.get_absolute_url()}combatants/{combatant}/",
        arena.is_gm,
        encounter,
        combatant,
    )
