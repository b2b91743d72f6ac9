"""Offers of characters, share links, and what is stored of guests."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from charsheet.campaigns.models import Campaign, Membership
from charsheet.characters.models import Character

PITCH_LENGTH = 300


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Offer(models.Model):
    """A character that waits for a new owner: a gift to one member, or a pregen for any."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="offer")
    giver = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    # None for a pregen.
    recipient = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")
    pitch = models.CharField(max_length=PITCH_LENGTH, blank=True)
    # The two choices that only a GM has.
    approves = models.BooleanField(default=False)
    withholds_notes = models.BooleanField(default=False)
    # A declined one stays until its giver has seen that.
    declined = models.BooleanField(default=False)
    # Those who took another pregen while this one was on offer.
    closed_to = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("sharing:offer", args=[self.character.campaign_id, self.pk])


class ShareLink(models.Model):
    """An address at which anyone may read one sheet."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="share_link")
    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.CharField(max_length=40, unique=True, default=new_token)

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("sharing:shared", args=[self.token])


class GuestPolicy(models.Model):
    """Whether a campaign's invitation lets guests in. With no such row, it does."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    admits_guests = models.BooleanField()

    def __str__(self) -> str:
        return str(self.pk)


class Arrival(models.Model):
    """The browser that a guest joined from, so that sending the form again makes no second one."""

    guest = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # A digest of a secret of that browser's.
    key = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return str(self.pk)
