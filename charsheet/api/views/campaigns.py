"""Campaigns: their list, and awards."""

from decimal import Decimal
from typing import Annotated

from ninja import Field, Router, Schema

from charsheet import access
from charsheet.api.auth import TokenRequest
from charsheet.api.errors import or_error
from charsheet.api.fields import Id, Input, Name
from charsheet.api.repeats import counts_once
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.core.errors import NotFound
from charsheet.party.services import awards, campaigns
from charsheet.party.services.giving import living
from rules.core import limits
from rules.core.refusals import Refusal

router = Router(tags=["campaigns"])


class CampaignSummary(Schema):
    id: int
    name: str
    is_gm: bool


@router.get("/campaigns", response=or_error(list[CampaignSummary]))
def list_campaigns(request: TokenRequest) -> list[CampaignSummary]:
    """List the campaigns that you are in."""
    roles = access.roles_of(request.user)
    found = Campaign.objects.filter(pk__in=roles).only("name").order_by("pk")
    return [CampaignSummary(id=each.pk, name=each.name, is_gm=roles[each.pk]) for each in found]


class Award(Input):
    reason: Name
    points: limits.Points = 0
    money: Annotated[limits.Price, Field(decimal_places=2)] = Decimal(0)
    characters: Annotated[list[Id], limits.Short] | None = Field(
        None, min_length=1, description="Without it, every living character of the party."
    )


class Funds(Schema):
    id: int
    name: str
    unspent_points: int
    money: float


class Awarded(Schema):
    characters: list[Funds]


@router.post("/campaigns/{int:id}/awards", response=or_error(Awarded))
@counts_once
def award(request: TokenRequest, id: int, body: Award) -> Awarded:
    """Give each character points, money or both. For a GM of the campaign."""
    party = awards.party_of(campaigns.as_gm(request.user, id))
    pks = set(body.characters or (each.pk for each in living(party)))
    if not pks or party.filter(pk__in=pks).count() < len(pks):
        raise NotFound
    if not (body.points or body.money):
        raise Refusal("nothing_to_award")
    awards.award(
        user=request.user,
        pk=id,
        characters=pks,
        points=body.points,
        coins=body.money,
        reason=body.reason,
    )
    sheets = store.load_sheets(list(party.filter(pk__in=pks).order_by("pk")))
    funds = [
        Funds(
            id=pk,
            name=sheet.character.profile.name,
            unspent_points=sheet.points.unspent,
            money=float(sheet.spendable_money),
        )
        for pk, sheet in sheets.items()
    ]
    return Awarded(characters=funds)
