"""What pages show of offers, and of a character at a glance."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef

from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.display.layout import Layout
from charsheet.sharing.models import Offer
from charsheet.sharing.services import offers
from charsheet.wording.numbers import number, text
from rules.sheet import Sheet

BEST_SKILLS = 4


class OfferCard(NamedTuple):
    offer: Offer
    lines: Layout
    best_skills: str
    can_take: bool


def offer_cards(user: User, campaign: Campaign) -> list[OfferCard]:
    """Return the offers that a member may see in a campaign."""
    # Most campaigns have none, and the full query takes long to build.
    if not Offer.objects.filter(character__campaign=campaign).exists():
        return []
    closed = Offer.closed_to.through.objects.filter(offer=OuterRef("pk"), user=user)
    here = offers.seen_by(user).filter(character__campaign=campaign)
    found = list(here.annotate(is_closed=Exists(closed)))
    sheets = store.load_sheets([each.character for each in found])
    return [
        OfferCard(
            offer,
            Layout(sheets[offer.character_id]),
            best_skills(sheets[offer.character_id]),
            can_take=is_meant_for(user, offer) and not offer.is_closed,
        )
        for offer in found
    ]


def is_meant_for(user: User, offer: Offer) -> bool:
    if offer.recipient:
        return offer.recipient.user_id == user.pk and not offer.declined
    return offer.giver.user_id != user.pk


def best_skills(sheet: Sheet) -> str:
    layout = Layout(sheet)
    levels = [(x.level.value, text(x.name)) for x in (*layout.skills, *layout.spells) if x.level]
    best = sorted(levels, key=lambda each: -each[0])[:BEST_SKILLS]
    return ", ".join(f"{name} {level}" for level, name in best)


def summarize(sheet: Sheet) -> str:
    """Return a line with a character's main attributes and best skills."""
    primary = Layout(sheet).attributes["primary"]
    scores = ", ".join(f"{text(line.name)} {number(line.value)}" for line in primary)
    return " · ".join(filter(None, (scores, best_skills(sheet))))
