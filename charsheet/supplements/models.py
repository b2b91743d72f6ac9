from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models

from charsheet.formats import values
from rules import entries, limits
from rules.skills import Skill
from rules.text import Text
from rules.traits import Trait

# Each kind is named as the list that holds it in a supplement.
KINDS: dict[str, type[entries.Entry]] = {"skills": Skill, "traits": Trait}


class Supplement(models.Model):
    # What a sheet's rows point to. It outlives the supplement, and the site.
    slug = models.SlugField(unique=True)
    # Nobody owns a bundled supplement.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="supplements"
    )
    # A `rules.supplements.Supplement`, less its entries.
    details = models.JSONField()
    # Of the file that a bundled supplement was loaded from.
    digest = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.slug

    @property
    def name(self) -> Text:
        return Text(**self.details["name"])


class Entry(models.Model):
    supplement = models.ForeignKey(Supplement, models.CASCADE, related_name="entries")
    kind = models.CharField(max_length=20)
    key = models.CharField(max_length=limits.NAME_LENGTH)
    data = models.JSONField()
    # Folded copies, since SQLite can't ignore accents.
    name_en = models.TextField()
    name_es = models.TextField()
    keywords = models.TextField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["supplement", "kind", "key"], name="one_entry_per_key")
        ]

    def __str__(self) -> str:
        return self.key

    @cached_property
    def value(self) -> Any:
        return values.load(KINDS[self.kind], self.data)
