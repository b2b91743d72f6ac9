"""Characters: their list, their sheets, and their HP and FP."""

from functools import partial

from ninja import Field, Router, Schema

from charsheet import access, wording
from charsheet.api.auth import TokenRequest
from charsheet.api.errors import or_error
from charsheet.api.fields import Input
from charsheet.api.repeats import counts_once
from charsheet.api.sheet_schema import ComputedSheet, Effect
from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.formats.results import sheet_results
from charsheet.play.services.played_character import edit_played, open_played
from rules.core import limits
from rules.core.refusals import Refusal
from rules.edits import attributes

router = Router(tags=["characters"])


class CharacterSummary(Schema):
    id: int
    name: str
    campaign_id: int | None
    npc: bool
    archived: bool


@router.get("/characters", response=or_error(list[CharacterSummary]))
def list_characters(request: TokenRequest) -> list[Character]:
    """List the characters whose sheets you may open."""
    found = Character.objects.filter(access.characters_to_view(request.user)).ordinary()
    return list(found.only("name", "campaign", "npc", "archived").order_by("pk"))


@router.get("/characters/{int:id}", response=or_error(ComputedSheet))
def read_sheet(request: TokenRequest, id: int) -> ComputedSheet:
    """Read a character's figures as they are now, with wounds and effects."""
    _record, sheet = store.open_sheet(access.characters_to_view(request.user), id)
    return ComputedSheet(
        id=id,
        money=float(sheet.spendable_money),
        problems=[wording.explain(each) for each in sheet.problems],
        effects=[
            Effect(name=each.name.read("en"), seconds_left=each.seconds_left)
            for each in sheet.character.play.effects.values()
        ],
        **sheet_results(sheet),
    )


class PoolChange(Input):
    pool: limits.Key = Field(
        "hp", description="`hp`, `fp`, or the id of a pool of the sheet's own."
    )
    change: limits.Modifier = Field(description="Negative to lose.")


class Pool(Schema):
    pool: str
    current: int
    maximum: int


@router.post("/characters/{int:id}/pools", response=or_error(Pool))
@counts_once
def change_pool(request: TokenRequest, id: int, body: PoolChange) -> Pool:
    """Change HP or FP, as the play view's steppers do. In a fight, it is a move of the fight."""
    played = open_played(request.user, id)
    pools = [key for key, line in played.sheet.attributes.items() if line.current]
    if body.pool not in pools:
        raise Refusal("unknown_pool", pool=body.pool, pools=", ".join(pools))
    edit_played(played, partial(attributes.step_current, key=body.pool, steps=body.change))
    line = store.open_sheet(access.characters_to_edit(request.user), id)[1].attributes[body.pool]
    assert line.current is not None
    return Pool(pool=body.pool, current=line.current.value, maximum=int(line.value))
