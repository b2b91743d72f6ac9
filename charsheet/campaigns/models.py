"""A campaign and its memberships."""

import secrets
from collections.abc import Iterable
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse

from charsheet.core.revisions import new_revision as new_revision  # Migrations name it here.
from charsheet.formats import values
from charsheet.supplements.models import Supplement
from rules.character.terms import CampaignRules
from rules.core import limits


def new_invitation() -> str:
    return secrets.token_urlsafe(16)


class Campaigns(models.QuerySet["Campaign"]):
    def update_with_revision(self, **fields: object) -> int:
        """Update the campaigns and give them a new revision, so that open pages refresh.

        It also locks them, which must come before locking any character.
        """
        return self.update(revision=new_revision(), **fields)

    def notify_members(self) -> None:
        """Make members' pages ask again whom a fight or a challenge is waiting for."""
        self.update(calls_revision=new_revision())


class Campaign(models.Model):
    name = models.CharField(max_length=limits.NAME_LENGTH)
    description = models.TextField(blank=True)
    # A `rules.character.terms.CampaignRules`.
    settings = models.JSONField(default=dict, blank=True)
    supplements = models.ManyToManyField(Supplement, related_name="campaigns", blank=True)
    # The ids of its supplements, as the GM ordered them. Any others follow.
    supplement_order = models.TextField(blank=True, default="")
    # The ids of those that were deleted while it allowed them. What sheets took stays allowed.
    deleted_supplements = models.TextField(blank=True, default="")
    open_sheets = models.BooleanField(default=False)
    # For GMs only. The invitation is empty once it is revoked.
    notes = models.TextField(blank=True)
    invitation = models.CharField(max_length=40, blank=True, default=new_invitation, db_index=True)
    # Changes with anything in it: a character, a roll, a fight.
    revision = models.BigIntegerField(default=new_revision)
    # Changes only with a fight or a challenge.
    calls_revision = models.BigIntegerField(default=new_revision)

    objects = Campaigns.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("party:campaign", args=[self.pk])

    @cached_property
    def rules(self) -> CampaignRules:
        return values.load(CampaignRules, self.settings)

    def sort_supplements(self, supplements: Iterable[Supplement]) -> list[Supplement]:
        """Sort supplements in the GM's order, with any others last."""
        places = {slug: at for at, slug in enumerate(self.supplement_order.split())}
        return sorted(supplements, key=lambda each: (places.get(each.slug, len(places)), each.pk))

    @property
    def allowed(self) -> list[Supplement]:
        """Its supplements, in order. Where two have the same entry, the earlier one's is taken."""
        return self.sort_supplements(self.supplements.all())


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.campaign_id}"
