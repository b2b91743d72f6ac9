"""A user's campaigns, each with its faces and with what waits for the user in it."""

from bisect import insort
from dataclasses import dataclass, field
from html import unescape
from operator import attrgetter

from django.db.models import Count, Q
from django.utils.html import strip_tags

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Character, Review
from charsheet.party.display.proposals import ProposalCard, proposal_cards
from charsheet.party.services import proposals
from charsheet.ui.markdown import markdown

MOST_PROPOSALS = 20
_SHOWN = ("name", "portrait", "campaign", "owner", "npc", "review", "changed_at")


@dataclass
class CampaignCard:
    campaign: Campaign
    is_gm: bool
    is_fighting: bool
    party: list[Character] = field(default_factory=list)
    # What waits for a GM.
    to_review: list[Character] = field(default_factory=list)
    proposals: list[ProposalCard] = field(default_factory=list)
    # What waits for a player.
    returned: list[Character] = field(default_factory=list)
    declined: list[Character] = field(default_factory=list)

    @property
    def summary(self) -> str:
        """The first paragraph of its description, as plain text."""
        first = self.campaign.description[:600].replace("\r", "").strip().partition("\n\n")[0]
        return unescape(strip_tags(markdown(first)))

    @property
    def is_waiting(self) -> bool:
        return bool(self.to_review or self.proposals or self.returned or self.declined)


def campaign_cards(user: User) -> list[CampaignCard]:
    """Return a card for each of the user's campaigns: those that wait first, then the newest."""
    fights = Count("campaign__encounters", filter=Q(campaign__encounters__stage="running"))
    memberships = user.memberships.select_related("campaign").annotate(fights=fights)
    cards: dict[int | None, CampaignCard] = {
        each.campaign_id: CampaignCard(each.campaign, each.is_gm, each.fights > 0)
        for each in memberships.order_by("-pk")
    }
    if not cards:
        return []
    here = Q(campaign__in=list(cards))
    party = Character.objects.filter(here).party()
    for record in party.only(*_SHOWN).by_name():
        card = cards[record.campaign_id]
        card.party.append(record)
        if card.is_gm and record.review == Review.SUBMITTED:
            insort(card.to_review, record, key=attrgetter("changed_at"))
        if record.owner_id == user.pk and record.review == Review.RETURNED:
            card.returned.append(record)
    run, played = access.characters_to_review(user), access.characters_played_by(user)
    proposed = proposals.of_characters(here & run).filter(declined=False)[:MOST_PROPOSALS]
    for shown in proposal_cards(user, list(proposed)):
        cards[shown.proposal.character.campaign_id].proposals.append(shown)
    declined = proposals.of_characters(here & played).filter(declined=True)
    for record in dict.fromkeys(each.character for each in declined):
        cards[record.campaign_id].declined.append(record)
    return sorted(cards.values(), key=lambda card: not card.is_waiting)
