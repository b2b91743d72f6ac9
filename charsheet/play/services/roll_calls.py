"""A GM asks for a roll, and each player makes it on a phone of their own."""

from collections.abc import Iterable

from django.db.models import F, Q, QuerySet

from charsheet.access.rolls import called_rolls_to_make
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.core.errors import NotFound
from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.party.services import campaigns, giving
from charsheet.play.models import CalledRoll, LogEntry, RollCall
from charsheet.play.services import log
from rules.combat.rolls import lone_rolls
from rules.combat.rolls.called_rolls import Demand
from rules.combat.rolls.lone_rolls import Attempt
from rules.core.refusals import Refusal
from rules.dice.rolls import Check, Roller
from rules.sheet import Sheet

MOST_WAITING = 5


def standing(allowed: Q) -> QuerySet[CalledRoll]:
    """Return the `allowed` called rolls whose characters are still in the party."""
    here = Q(character__campaign=F("call__campaign"), character__archived=False)
    found = CalledRoll.objects.filter(allowed, here)
    return found.select_related("call", "character__campaign").order_by("pk")


def waiting(allowed: Q) -> QuerySet[CalledRoll]:
    return standing(allowed).filter(entry=None)


def to_make(user: User, campaign: Campaign, which: Q) -> list[CalledRoll]:
    """Return those of the called rolls `which` that the user may make now, or say why none is."""
    found = standing(Q(call__campaign=campaign) & which)
    allowed = list(found.filter(called_rolls_to_make(user)))
    if not allowed:
        raise NotFound if found.exists() else Refusal("roll_call_over")
    if all(each.entry_id for each in allowed):
        raise Refusal("already_rolled")
    return [each for each in allowed if not each.entry_id]


def check_of(called: CalledRoll, sheet: Sheet) -> Check:
    """Return the check of a called roll, on the sheet as it is now."""
    if (check := called.call.asked.check_for(sheet)) is None:
        raise Refusal("no_level", name=called.call.asked.name)
    return check


@atomic()
def ask(*, user: User, pk: int, demand: Demand, characters: Iterable[int], secret: bool) -> None:
    """Call the characters' players. Earlier calls that are complete give way: the log has them."""
    campaign = campaigns.lock_and_notify(campaigns.as_gm(user, pk))
    unanswered = waiting(Q(call__campaign=campaign)).values("call")
    campaign.roll_calls.exclude(pk__in=unanswered).delete()
    if campaign.roll_calls.count() >= MOST_WAITING:
        raise Refusal("too_many_roll_calls", limit=MOST_WAITING)
    call = campaign.roll_calls.create(asked_by=user, demand=values.dump(demand), secret=secret)
    called = giving.party(campaign).filter(pk__in=characters).by_name()
    CalledRoll.objects.bulk_create(CalledRoll(call=call, character=each) for each in called)


@atomic()
def roll(
    *, user: User, pk: int, which: Q, dice: Roller, typed: Roller | None = None
) -> list[LogEntry]:
    """Make and log the called rolls `which`, each once. `typed` stands for real dice."""
    campaign = campaigns.lock_and_notify(campaigns.as_member(user, pk))
    due = to_make(user, campaign, which)
    sheets, entries = store.load_sheets([each.character for each in due]), []
    for called in due:
        call, record, sheet = called.call, called.character, sheets[called.character_id]
        # Whoever typed the dice would know how a secret roll went.
        real = None if call.secret else typed
        attempt = Attempt(record.name, record.pk, record.npc, check_of(called, sheet), real or dice)
        called.entry = log.write(
            user=_keeper_of(call) if call.secret else user,
            to=campaign,
            events=lone_rolls.roll_check(attempt, call.asked.is_fright_for(sheet), dice),
            secret=call.secret,
            real_dice=real is not None,
        )
        called.save(update_fields=["entry"])
        entries.append(called.entry)
    return entries


def _keeper_of(call: RollCall) -> User | None:
    """Return the author of a secret result, who can download it: the asker, while still a GM."""
    asker = call.asked_by
    return asker if asker and campaigns.is_gm(asker, call.campaign_id) else None


@atomic()
def close(*, user: User, pk: int, call_pk: int) -> None:
    """Put a call away, and stop asking those who haven't rolled. Its results stay in the log."""
    campaigns.lock_and_notify(campaigns.as_gm(user, pk)).roll_calls.filter(pk=call_pk).delete()
