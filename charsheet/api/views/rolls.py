"""Rolling for a character, and reading a campaign's log."""

from datetime import datetime
from typing import Annotated

from ninja import Field, Query, Router, Schema

from charsheet.api.auth import TokenRequest
from charsheet.api.errors import or_error
from charsheet.api.fields import Id, Input, Name
from charsheet.api.repeats import counts_once
from charsheet.formats.tables.cells.damage import read_dice
from charsheet.party.services import campaigns
from charsheet.play.display.log_text import Line, LogText, log_page, log_text
from charsheet.play.forms.dice import DiceRoller
from charsheet.play.forms.live import MOST_MODIFIER
from charsheet.play.services import log
from charsheet.play.services.played_character import PlayedCharacter, open_played
from charsheet.play.services.roll_finder import find_one_roll, played_check
from rules.combat.rolls import lone_rolls, optional_rules
from rules.combat.state.events import Event
from rules.core import limits
from rules.core.refusals import Refusal
from rules.dice import MAX_MISFORTUNE, Dice
from rules.dice.rolls import Outcome

router = Router(tags=["rolls"])


class LogLine(Schema):
    code: str
    text: str
    arithmetic: str
    dice: list[int]
    outcome: Outcome | None
    level: int | None
    total: int | None

    @classmethod
    def of(cls, line: Line) -> "LogLine":
        roll, damage = line.event.roll, line.event.damage
        return cls(
            code=line.event.code,
            text=line.words,
            arithmetic=line.sums,
            dice=list(line.faces),
            outcome=line.event.outcome,
            level=roll.level if roll else None,
            total=roll.total if roll else damage.total if damage else None,
        )


class LogEntry(Schema):
    id: int
    at: datetime
    author: str | None
    secret: bool
    real_dice: bool
    undone: bool
    lines: list[LogLine]

    @classmethod
    def of(cls, told: LogText) -> "LogEntry":
        entry = told.entry
        return cls(
            id=entry.pk,
            at=entry.made_at,
            author=entry.author.username if entry.author else None,
            secret=entry.secret,
            real_dice=entry.real_dice,
            undone=entry.undone,
            lines=[LogLine.of(each) for each in told.lines],
        )


class LogQuery(Schema):
    before: Id | None = None
    limit: int = Field(30, ge=1, le=100)


class LogPage(Schema):
    entries: list[LogEntry]
    next: int | None = Field(description="Send it as `before` for the next page.")


@router.get("/campaigns/{int:id}/log", response=or_error(LogPage))
def read_log(request: TokenRequest, id: int, query: Query[LogQuery]) -> LogPage:
    """Read a campaign's log, newest first, as its Table shows it to you."""
    campaign, is_gm = campaigns.as_member(request.user, id), campaigns.is_gm(request.user, id)
    told, older = log_page(log.entries(campaign, is_gm), is_gm, query.before, query.limit)
    return LogPage(entries=[LogEntry.of(each) for each in told], next=older)


class Roll(Input):
    what: Name = Field(description="The name of a skill or attribute, Dodge, or dice: `2d6+1`.")
    modifier: int = Field(0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)
    misfortune: int = Field(0, ge=0, le=MAX_MISFORTUNE)
    dice: Annotated[list[limits.Count], limits.Short] = Field(
        [], description="What real dice showed, or their total."
    )
    secret: bool | None = Field(None, description="For a GM. An NPC's roll is, unless told.")


@router.post("/characters/{int:id}/rolls", response=or_error(LogEntry))
@counts_once
def roll(request: TokenRequest, id: int, body: Roll) -> LogEntry:
    """Roll for a character, and write it in the log."""
    played = open_played(request.user, id)
    is_gm, is_secret = (
        played.rights.is_gm,
        played.record.npc if body.secret is None else body.secret,
    )
    if is_secret and not is_gm:
        raise Refusal("only_gm_rolls_in_secret")
    entry = log.write(
        user=request.user,
        to=played.log,
        events=_roll_events(played, body),
        secret=is_secret,
        real_dice=bool(body.dice),
    )
    return LogEntry.of(log_text([entry], is_gm or not played.rights.in_campaign)[0])


def _roll_events(played: PlayedCharacter, asked: Roll) -> list[Event]:
    found, roller = find_one_roll(played, asked.what), DiceRoller(tuple(asked.dice))
    if found.kind == "spells":
        raise Refusal("cast_on_the_play_view", name=found.name)
    if found.kind == "dice":
        dice = read_dice(found.key).plus(Dice(0, adds=asked.modifier))
        return [lone_rolls.roll_plain_dice(played.name, dice, roller)]
    check = played_check(played, found.kind, found.key).adjusted(asked.modifier, asked.misfortune)
    is_fright = optional_rules.is_fright_check(played.sheet, found.key)
    check = optional_rules.cap_fright_check(check) if is_fright else check
    attempt = lone_rolls.Attempt(played.name, played.record.pk, played.record.npc, check, roller)
    return lone_rolls.roll_check(attempt, is_fright, DiceRoller())
