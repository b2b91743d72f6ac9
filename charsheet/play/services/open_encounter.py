"""An encounter, opened for one user: its scene, and what in it is theirs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Q
from django.shortcuts import get_object_or_404

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.formats import values
from charsheet.party.services import campaigns
from charsheet.play.models import Encounter, Stage
from rules.combat import turns
from rules.combat.fight import Fight
from rules.combat.scene import Scene, sheet_of
from rules.sheet import Sheet


@dataclass
class OpenEncounter:
    user: User
    encounter: Encounter
    scene: Scene
    # By the id of the character. These sheets are the real ones, and no copy's.
    records: dict[int, Character]
    sheets: dict[int, Sheet]

    @cached_property
    def is_gm(self) -> bool:
        return campaigns.is_gm(self.user, self.encounter.campaign_id)

    @property
    def moment(self) -> str:
        """What a page posts back, to show that it saw the fight as it is now."""
        turn = self.scene.fight.acting
        return f"{self.encounter.beat}-{turn.combatant if turn else ''}"

    def controls(self, key: str) -> bool:
        return key in self._controlled or self.is_gm

    def sees_figures(self, key: str) -> bool:
        return self.is_gm or key in self._seen

    @cached_property
    def _controlled(self) -> set[str]:
        return self._keys(access.characters_to_edit(self.user))

    @cached_property
    def _seen(self) -> set[str]:
        return self._keys(access.characters_to_view(self.user))

    def _keys(self, allowed: Q) -> set[str]:
        found = Character.objects.filter(allowed, pk__in=self.records)
        pks = set(found.values_list("pk", flat=True))
        return {key for key, each in self.scene.combatants.items() if each.character in pks}


def open_encounter(user: User, pk: int, encounter_pk: int) -> OpenEncounter:
    found = Encounter.objects.filter(access.encounters_to_view(user)).select_related("campaign")
    encounter = get_object_or_404(found, campaign=pk, pk=encounter_pk)
    fight = values.load(Fight, encounter.fight)
    wanted = {each.character for each in fight.combatants}
    records = list(store.records(Q(campaign=pk, archived=False, pk__in=wanted)))
    sheets = store.sheets(records)
    # Since the last move, a character may have been deleted, withdrawn or knocked out by hand.
    fight = turns.without(fight, {c.key for c in fight.combatants if c.character not in sheets})
    scene = Scene(fight, {c.key: sheet_of(c, sheets[c.character]) for c in fight.combatants})
    if encounter.stage == Stage.RUNNING:
        scene = replace(turns.carry_on(scene), events=())
    return OpenEncounter(user, encounter, scene, {record.pk: record for record in records}, sheets)


def running_encounters(user: User, pk: int | None) -> Iterator[OpenEncounter]:
    """The newest first."""
    running = Encounter.objects.running().filter(campaign=pk).reverse() if pk else ()
    return (open_encounter(user, each.campaign_id, each.pk) for each in running)
