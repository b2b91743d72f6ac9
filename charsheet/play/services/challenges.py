"""A Quick Contest against a sheet that the challenger can't see: each side rolls its own dice."""

from collections.abc import Mapping

from django.db.models import F, Q, QuerySet

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.party.services import campaigns
from charsheet.play.models import Challenge, LogEntry
from charsheet.play.services import contests, log
from rules.combat.rolls import lone_rolls
from rules.combat.state.events import Event
from rules.core.refusals import Refusal
from rules.skills.spells import Casting


def pending(allowed: Q) -> QuerySet[Challenge]:
    """Return the `allowed` challenges whose characters are both still in the party."""
    here = Q(challenger__campaign=F("campaign"), challenger__archived=False) & (
        Q(rival=None) | Q(rival__campaign=F("campaign"), rival__archived=False)
    )
    return (
        Challenge.objects.filter(allowed, here).select_related("challenger", "rival").order_by("pk")
    )


@atomic()
def send(
    *,
    user: User,
    campaign: Campaign,
    challenger: int,
    rival: int | None,
    note: str,
    roll: Event,
    casting: Casting | None,
    real_dice: bool,
) -> None:
    """Store a challenge with its hidden roll, and log it. With no `rival`, it asks the GM."""
    campaigns.lock_and_notify(campaign)
    if campaign.challenges.filter(challenger=challenger, rival=rival).exists():
        raise Refusal("already_challenged")
    made = campaign.challenges.create(
        challenger_id=challenger,
        rival_id=rival,
        note=note,
        roll=values.dump(roll),
        casting=casting and values.dump(casting),
        real_dice=real_dice,
    )
    told = (
        Event("challenges", roll.who, made.rival.name) if made.rival else Event("asks_gm", roll.who)
    )
    log.write(user=user, to=campaign, events=[told])


@atomic()
def answer(
    *,
    user: User,
    challenge: Challenge,
    casters: Mapping[int, contests.Caster],
    events: list[Event],
    secret: bool,
    real_dice: bool,
) -> LogEntry:
    """Close a challenge, and log its contest against the answering roll in `events`."""
    _close(challenge, access.challenges_to_answer(user))
    first = values.load(Event, challenge.roll)
    told = lone_rolls.judge_contest(first, *events)
    # Paid any earlier, its cost would have told the challenger how the hidden dice fell.
    if challenge.casting:
        asked = values.load(Casting, challenge.casting)
        told += contests.pay_for_spell(user, str(challenge.challenger_id), asked, first)
    told += contests.pay_for_spells(user, casters, events)
    if secret:
        answered = Event("contest_in_secret", challenge.challenger.name)
        log.write(user=user, to=challenge.campaign, events=[answered])
    real_dice = real_dice or challenge.real_dice
    return log.write(
        user=user, to=challenge.campaign, events=told, secret=secret, real_dice=real_dice
    )


@atomic()
def call_off(*, user: User, challenge: Challenge) -> None:
    _close(challenge, access.challenges_to_call_off(user))
    told = Event("contest_off", challenge.challenger.name)
    log.write(user=user, to=challenge.campaign, events=[told])


def _close(challenge: Challenge, allowed: Q) -> None:
    """Delete a challenge. Refuse if it is already gone."""
    campaigns.lock_and_notify(challenge.campaign)
    deleted, _ = Challenge.objects.filter(allowed, pk=challenge.pk).delete()
    if not deleted:
        raise Refusal("challenge_gone")
