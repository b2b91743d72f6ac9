"""What a character's campaign holds it to."""

from charsheet.characters import models
from rules.campaigns import ON_ITS_OWN, Terms


def terms_of(record: models.Character) -> Terms:
    campaign = record.campaign
    if campaign is None:
        return ON_ITS_OWN
    if record.npc:
        return Terms(campaign.rules.for_npcs())
    allowed = frozenset(each.slug for each in campaign.supplements.all())
    costs = record.approved.costs if record.approved else None
    return Terms(campaign.rules, campaign.pk, allowed, costs)
