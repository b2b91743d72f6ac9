"""Supplements, their entries, and the drafts of imports into them."""

from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from charsheet.core.revisions import new_revision
from charsheet.formats import values
from rules.catalogue import supplements
from rules.core import limits
from rules.core.text import Text


class Supplement(models.Model):
    # What a sheet's rows point to. It outlives the supplement, and the site.
    slug = models.SlugField(unique=True)
    # One that nobody owns is bundled, or the host's, and everyone may read it.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="supplements"
    )
    # A `rules.catalogue.supplements.Supplement`, less its entries.
    details = models.JSONField()
    # Of the files that a bundled supplement was loaded from.
    digest = models.CharField(max_length=64, blank=True)
    # How its tables were read: a `Layout` for each one that the user made a choice about.
    layouts = models.JSONField(default=list)
    # New with every change to it or to its entries.
    revision = models.BigIntegerField(default=new_revision)

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("supplements:show", args=[self.slug])

    @property
    def name(self) -> Text:
        return Text(**self.details["name"])

    @cached_property
    def outline(self) -> supplements.Supplement:
        """The supplement as a `rules` value, with its materials and properties but no entries."""
        return values.load(supplements.Supplement, self.details)


class Entry(models.Model):
    """One item, skill, trait, modifier or template of a supplement."""

    supplement = models.ForeignKey(Supplement, models.CASCADE, related_name="entries")
    # The name of the list that holds it in a supplement.
    kind = models.CharField(max_length=20)
    key = models.CharField(max_length=limits.NAME_LENGTH)
    data = models.JSONField()
    # Changes when what a sheet would copy changes.
    edition = models.CharField(max_length=16)

    # The rest is derived, for searching and sorting. SQLite can't ignore accents by itself.
    shelf = models.CharField(max_length=20)
    # Its shelf, but for a trait: advantages, disadvantages or quirks.
    category = models.CharField(max_length=20, default="")
    name_en = models.TextField()
    name_es = models.TextField()
    keywords = models.TextField()
    tags = models.TextField(blank=True, default="")
    colleges = models.TextField(blank=True, default="")
    # Those of a weapon, or what a modifier is for.
    properties = models.TextField(blank=True)
    attribute = models.CharField(max_length=limits.NAME_LENGTH, blank=True, default="")
    # What a new row of it costs.
    points = models.FloatField(null=True)
    damage = models.FloatField(null=True)
    distance = models.FloatField(null=True)
    weight = models.FloatField(null=True)
    price = models.FloatField(null=True)
    # The DR of armor, or the bonus of a shield.
    protection = models.FloatField(null=True)
    # From 0 for Easy.
    difficulty = models.SmallIntegerField(null=True)
    # The first figure of a spell's cost.
    casting_cost = models.FloatField(null=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["supplement", "kind", "key"], name="one_entry_per_key")
        ]
        # All that a search reads, so that it never has to fetch the entries that it passes over.
        indexes = [
            models.Index(
                fields=[
                    "supplement",
                    "kind",
                    "category",
                    "name_en",
                    "name_es",
                    "keywords",
                    "points",
                    "price",
                ],
                name="entry_search",
            )
        ]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("supplements:entry", args=[self.supplement.slug, self.pk])

    @cached_property
    def stored(self) -> Any:
        """The entry as a `rules` value, with nothing copied in from its supplement."""
        return values.load(supplements.LISTS[self.kind], self.data)

    @cached_property
    def value(self) -> Any:
        """The entry as a sheet would copy it, with its material and properties filled in."""
        return self.supplement.outline.complete(self.stored)


class Draft(models.Model):
    """A file that is being previewed, and what the user has decided about it so far."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drafts")
    # Without one, importing makes a new supplement called `name`.
    supplement = models.ForeignKey(Supplement, models.CASCADE, null=True, related_name="drafts")
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    content = models.BinaryField()
    choices = models.JSONField(default=dict)
    # From 0 to 1, while it is being read or imported.
    progress = models.FloatField(null=True)
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("supplements:preview", args=[self.pk])
