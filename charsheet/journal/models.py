"""A journal's entries, their pictures, and the members that each was revealed to."""

from django.conf import settings
from django.db import models

from charsheet.campaigns.models import Campaign, Membership
from rules.core import limits


class Entry(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # A GM's entry belongs to all the campaign's GMs. A player's is always for the party.
    by_gm = models.BooleanField()
    # Otherwise only GMs read it, and the members who have a `Reveal` of it.
    for_party = models.BooleanField(default=False)

    title = models.CharField(max_length=limits.NAME_LENGTH)
    date = models.DateField()
    # In Markdown.
    text = models.TextField(blank=True)
    # Empty without a picture. It is in the picture's address, so that browsers can keep that.
    picture_digest = models.CharField(max_length=64, blank=True, default="")

    def __str__(self) -> str:
        return self.title


class Picture(models.Model):
    """An entry's picture, in a table of its own so that listing entries doesn't load it."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="picture")
    image = models.BinaryField()

    def __str__(self) -> str:
        return str(self.entry_id)


class Reveal(models.Model):
    """An entry shown to one member. It calls them until they open the journal."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="reveals")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="reveals")
    opened_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "member"], name="one_reveal")]

    def __str__(self) -> str:
        return f"{self.entry_id} to {self.member_id}"
