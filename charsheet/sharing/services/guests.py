"""Letting guests in, moving one to a new phone, and making one a full account."""

from datetime import timedelta
from itertools import count
from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone

from charsheet.accounts.models import User, fold_case
from charsheet.accounts.services import lock_accounts
from charsheet.campaigns.models import Campaign, Membership
from charsheet.characters.services.roster import rename_in_handovers
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.party.services import members
from charsheet.party.services.campaigns import as_gm, lock
from charsheet.sharing.models import Arrival, GuestPolicy
from rules.core.refusals import Refusal
from rules.core.text import Text

# How long a browser that never got its answer may ask again, and be the same guest.
SECOND_TRY = timedelta(hours=1)


class PhoneTokens(PasswordResetTokenGenerator):
    """Tokens that log a guest in. Their salt keeps them from setting a password."""

    key_salt = "charsheet.sharing.PhoneTokens"

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # So a link ends when it is used, and when the GM who showed it may no longer be one.
        gms = Membership.objects.filter(campaign=user.guest_of, is_gm=True).order_by("pk")
        return repr((user.pk, user.last_login, timestamp, [*gms.values_list("pk", flat=True)]))


def admits_guests(campaign: Campaign) -> bool:
    return not GuestPolicy.objects.filter(campaign=campaign, admits_guests=False).exists()


def is_open_to_newcomers(campaign: Campaign) -> bool:
    """Return whether a campaign admits guests, on the word of a GM who can still log in."""
    gms = campaign.memberships.filter(is_gm=True, user__in=User.objects.able_to_log_in())
    return admits_guests(campaign) and gms.exists()


def seated() -> QuerySet[Membership]:
    """Return the memberships of the guests who can log in."""
    found = Membership.objects.filter(user__guest_of=F("campaign"), user__is_active=True)
    return found.select_related("user", "campaign").order_by("pk")


@atomic()
def set_admission(*, user: User, pk: int, admits: bool) -> None:
    """Let new guests in, or stop doing so. Those who are in stay."""
    campaign = lock(as_gm(user, pk))
    GuestPolicy.objects.update_or_create(campaign=campaign, defaults={"admits_guests": admits})


@atomic()
def join(*, invitation: str, name: str, key: str) -> User:
    """Make a guest of the invitation's campaign, or return the one just made under that key."""
    lock_accounts()
    campaign = lock(members.get_by_invitation(invitation))
    recent = seated().filter(campaign=campaign, user__date_joined__gt=timezone.now() - SECOND_TRY)
    if same := recent.filter(user__in=Arrival.objects.filter(key=key).values("guest")).first():
        return same.user
    if not is_open_to_newcomers(campaign):
        raise Refusal("no_guests")
    guest = User(username=_free_name(name), guest_of=campaign.pk)
    guest.set_unusable_password()
    guest.save()
    Arrival.objects.create(guest=guest, key=key)
    members.join(user=guest, invitation=invitation)
    return guest


def _free_name(name: str) -> str:
    """Return the name, with a number after it if somebody on the site has it."""
    alike = User.objects.filter(folded_name__startswith=fold_case(name))
    taken = set(alike.values_list("folded_name", flat=True))
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if fold_case(each) not in taken)


def get_guest(user: User, pk: int, member_pk: int) -> Membership:
    """Return a guest of a campaign that the user runs, or raise NotFound."""
    return get_or_raise(seated(), campaign=as_gm(user, pk), pk=member_pk)


def make_phone_link(guest: Membership) -> str:
    """Return a path that logs a guest in, once."""
    return reverse("sharing:new_phone", args=[guest.pk, PhoneTokens().make_token(guest.user)])


def find_by_phone_link(member_pk: int, token: str) -> Membership | None:
    guest = seated().filter(pk=member_pk).first()
    return guest if guest and PhoneTokens().check_token(guest.user, token) else None


@atomic()
def use_phone_link(*, member_pk: int, token: str) -> Membership | None:
    """End a link, and return the guest to log in. Of two who use it at once, one gets None."""
    lock_accounts()
    if guest := find_by_phone_link(member_pk, token):
        User.objects.filter(pk=guest.user_id).update(last_login=timezone.now())
    return guest


@atomic()
def become_account(*, user: User, username: str, hashed_password: str) -> User:
    """Give a guest a username and a password. It is the same user, and so keeps everything."""
    lock_accounts()
    account = get_or_raise(User.objects.exclude(guest_of=None), pk=user.pk)
    if User.objects.exclude(pk=user.pk).filter(folded_name=fold_case(username)).exists():
        raise Refusal("username_taken")
    rename_in_handovers(account.username, Text(username))
    account.username, account.password, account.guest_of = username, hashed_password, None
    account.save()
    return account
