"""An encounter, opened for one user: its scene, and what in it is theirs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Character
from charsheet.core.errors import NotFound, get_or_raise
from charsheet.party.services import campaigns
from charsheet.play.models import Encounter
from charsheet.play.store import fights
from rules.combat.state.fight import Combatant
from rules.combat.state.scene import Scene
from rules.core.text import fingerprint


class Touched(Exception):
    """An encounter, or a sheet in it, has changed since it was opened."""


@dataclass
class OpenEncounter:
    user: User
    encounter: Encounter
    scene: Scene
    # By the id of the character.
    records: dict[int, Character]

    @cached_property
    def is_gm(self) -> bool:
        return campaigns.is_gm(self.user, self.encounter.campaign_id)

    @property
    def state_token(self) -> str:
        """A token that a page posts back, to show that it saw the fight as it is now."""
        turn = self.scene.fight.acting
        return f"{self.encounter.beat}-{turn.combatant if turn else ''}"

    @property
    def forecast_token(self) -> str:
        """A fingerprint that changes whenever the forecast would."""
        revisions = [record.revision for record in self.records.values()]
        return fingerprint(repr([self.encounter.fight, sorted(revisions)]))

    def controls(self, key: str) -> bool:
        """Whether the user may act for a combatant."""
        return key in self._controlled or self.is_gm

    @property
    def own_party(self) -> list[Combatant]:
        """Those of the party for whom the user may act."""
        party = (each for each in self.scene.fight.combatants if not each.npc)
        return [each for each in party if self.controls(each.key)]

    def sees_figures(self, key: str) -> bool:
        """Whether the user may see the numbers on a combatant's sheet."""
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


def open_encounter(user: User, pk: int, encounter_pk: int, lock: bool = False) -> OpenEncounter:
    encounter = _find(user, pk, encounter_pk)
    return OpenEncounter(user, encounter, *fights.load(encounter, lock))


def lock_encounter(user: User, encounter: Encounter) -> OpenEncounter:
    """Lock an encounter's campaign and then its combatants, and open it afresh."""
    Campaign.objects.filter(pk=encounter.campaign_id).update_with_revision()
    return open_encounter(user, encounter.campaign_id, encounter.pk, lock=True)


def lock_untouched(seen: OpenEncounter) -> OpenEncounter:
    """Lock an encounter without working out its scene again. Raise Touched if that is stale."""
    Campaign.objects.filter(pk=seen.encounter.campaign_id).update_with_revision()
    encounter = _find(seen.user, seen.encounter.campaign_id, seen.encounter.pk)
    records = {each.pk: each for each in fights.combatants_among(encounter, seen.records, True)}
    locked = OpenEncounter(seen.user, encounter, seen.scene, records)
    if _scene_sources(locked) != _scene_sources(seen):
        raise Touched
    return locked


def lock_as_gm(user: User, encounter: Encounter) -> OpenEncounter:
    opened = lock_encounter(user, encounter)
    if not opened.is_gm:
        raise NotFound
    return opened


def running_encounters(user: User, pk: int | None) -> Iterator[OpenEncounter]:
    """Open each running encounter of the campaign `pk`, the newest first."""
    running = Encounter.objects.running().filter(campaign=pk).reverse() if pk else ()
    return (open_encounter(user, each.campaign_id, each.pk) for each in running)


def _find(user: User, pk: int, encounter_pk: int) -> Encounter:
    found = Encounter.objects.filter(access.encounters_to_view(user)).select_related("campaign")
    return get_or_raise(found, campaign=pk, pk=encounter_pk)


def _scene_sources(opened: OpenEncounter) -> tuple[object, ...]:
    encounter, revisions = opened.encounter, {x.pk: x.revision for x in opened.records.values()}
    return encounter.stage, encounter.beat, encounter.fight, encounter.campaign.settings, revisions
