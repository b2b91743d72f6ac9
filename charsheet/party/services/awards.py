"""Awarding points to a party."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction

from charsheet.accounts.models import User
from charsheet.characters.services import actions
from charsheet.party.services import campaigns
from rules.edits import character


@transaction.atomic
def award(*, user: User, pk: int, characters: Iterable[int], points: int, reason: str) -> None:
    campaign = campaigns.locked(campaigns.run_by(user, pk))
    party = campaign.characters.filter(npc=False, pk__in=characters)
    edit = partial(character.award, key=actions.new_key(), points=points, reason=reason)
    edits = {record.pk: edit for record in party}
    actions.apply(user=user, pks=edits, effect=actions.each(edits))
