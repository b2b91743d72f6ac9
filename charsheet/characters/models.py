"""A character's rows. `store` turns them into a `rules` character, and back."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from charsheet.campaigns.models import Campaign
from charsheet.core.idempotency import atomic
from charsheet.core.revisions import new_revision
from rules.character import USUAL_STARTING_POINTS
from rules.core import limits
from rules.core.text import fold


class Review(models.TextChoices):
    SUBMITTED = "submitted"
    RETURNED = "returned"


class Kind(models.TextChoices):
    # In its owner's bestiary. One in a campaign is the copy that its encounters use.
    CREATURE = "creature"
    # Holds what a party shares, so that giving to it is an action like any other.
    STASH = "stash"


class Characters(models.QuerySet["Character"]):
    @atomic()
    def update_with_revision(self, **fields: object) -> None:
        """Update the rows and renew their revisions and their campaigns', so open pages refresh.

        Only for fields that aren't part of the `rules` character.
        """
        self.lock_campaigns()
        self.update(revision=new_revision(), **fields)

    def ordinary(self) -> "Characters":
        """Leave out creatures and stashes, which have pages of their own."""
        return self.filter(kind="")

    def party(self) -> "Characters":
        """Leave out NPCs, and those who are archived."""
        return self.filter(npc=False, archived=False)

    def by_name(self) -> list["Character"]:
        """Sort by name, players' characters first. SQLite would put Álvaro after Zed."""
        return sorted(self, key=lambda record: (record.npc, fold(record.name), record.pk))

    def lock_campaigns(self) -> None:
        """Lock these characters' campaigns, and give each a new revision."""
        Campaign.objects.filter(pk__in=self.values("campaign")).update_with_revision()


class Character(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="characters")
    archived = models.BooleanField(default=False)
    kind = models.CharField(max_length=10, choices=Kind, blank=True, default="")
    # Of a creature, with commas between.
    tags = models.CharField(max_length=limits.NAME_LENGTH, blank=True, default="")
    # New with every change, so that a page can ask whether it is out of date.
    revision = models.BigIntegerField(default=new_revision)
    changed_at = models.DateTimeField(auto_now=True)

    name = models.CharField(max_length=limits.NAME_LENGTH)
    description = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    portrait = models.CharField(max_length=64, blank=True)
    setting = models.CharField(max_length=limits.NAME_LENGTH, blank=True, default="")

    in_play = models.BooleanField(default=False)
    starting_points = models.IntegerField(default=USUAL_STARTING_POINTS)
    held_money = models.DecimalField(max_digits=15, decimal_places=2, default=0)
    ruleset = models.JSONField(default=dict, blank=True)
    adjustments = models.JSONField(default=dict, blank=True)
    templates = models.JSONField(default=dict, blank=True)
    wishes = models.JSONField(default=dict, blank=True)
    play = models.JSONField(default=dict, blank=True)
    kept = models.TextField(blank=True, default="")

    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="characters")
    npc = models.BooleanField(default=False)
    review = models.CharField(max_length=10, choices=Review, blank=True)
    approved = models.ForeignKey("Version", models.SET_NULL, null=True, related_name="+")
    waivers = models.JSONField(default=dict, blank=True)

    objects = Characters.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(kind=Kind.STASH), name="one_stash"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.pk])

    @property
    def current_comments(self) -> models.QuerySet["Comment"]:
        return self.comments.filter(campaign=self.campaign_id or 0).order_by("pk")

    @property
    def current_proposals(self) -> models.QuerySet["Proposal"]:
        return self.proposals.filter(campaign=self.campaign_id or 0).order_by("pk")


class KeyedRow(models.Model):
    """A row of one of a character's lists, with a key that is unique in that list."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="%(class)ss")
    key = models.CharField(max_length=limits.KEY_LENGTH)
    position = models.IntegerField()

    class Meta:
        abstract = True
        ordering = ["position", "key"]
        constraints = [
            models.UniqueConstraint(fields=["character", "key"], name="one_%(class)s_per_key")
        ]

    def __str__(self) -> str:
        return self.key


class Row(KeyedRow):
    """A skill, trait or item on a sheet.

    It holds its own copy of a catalogue entry, so that no change to a supplement can break it.
    """

    entry = models.JSONField()
    source = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    edition = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    parent = models.CharField(max_length=limits.KEY_LENGTH, blank=True)
    notes = models.TextField(blank=True)
    answers = models.JSONField(default=dict, blank=True)

    class Meta(KeyedRow.Meta):
        abstract = True


class Skill(Row):
    specialization = models.JSONField(default=dict, blank=True)
    points = models.PositiveIntegerField()
    chosen_default = models.JSONField(null=True, blank=True)


class Trait(Row):
    detail = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    levels = models.DecimalField(max_digits=11, decimal_places=4)
    control_number = models.SmallIntegerField(null=True, blank=True)
    enabled = models.BooleanField()


class Item(Row):
    label = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    quantity = models.DecimalField(max_digits=14, decimal_places=4)
    approval = models.CharField(max_length=10, blank=True, default="")
    given = models.DecimalField(max_digits=14, decimal_places=4, default=0)


class Award(KeyedRow):
    points = models.IntegerField()
    reason = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    # An id and no foreign key, since the award outlives the campaign.
    campaign = models.BigIntegerField(null=True, blank=True)


class Portrait(models.Model):
    """A character's picture. Earlier ones stay, so that a change of portrait can be undone."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="portraits")
    digest = models.CharField(max_length=64)
    image = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "digest"], name="one_portrait_per_digest")
        ]

    def __str__(self) -> str:
        return self.digest


class Version(models.Model):
    """A build as a GM approved it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="versions")
    # An id and no foreign key, since the version outlives the campaign.
    campaign = models.BigIntegerField()
    build = models.JSONField()
    # Its point costs when it was approved.
    costs = models.JSONField()
    spent = models.BigIntegerField()
    approved_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    approved_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.pk)


class Comment(models.Model):
    """A GM's remark from a review. It stands until a GM finds it fixed, or approves."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="comments")
    # It shows only while the character is in this campaign.
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    # The key of a line, or empty for the whole character.
    anchor = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    words = models.TextField()
    # The line as the GM saw it: its name, for when it is gone, and a fingerprint of its choices.
    subject = models.TextField(blank=True, default="")
    seen = models.CharField(max_length=16, blank=True, default="")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return self.words


class Proposal(models.Model):
    """A player's change that waits for a GM, and alters nothing until one accepts it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="proposals")
    # It shows only while the character is in this campaign.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="proposals")
    # As in a `Change`.
    patch = models.JSONField()
    differences = models.JSONField()
    # What it did while it was out of the campaign, whose gear is not charged for.
    from_elsewhere = models.BooleanField(default=False)
    # A declined one stays, with the GM's comment, until its player has read it.
    declined = models.BooleanField(default=False)
    comment = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.pk)


class Action(models.Model):
    """One thing that a user did, to one character or several."""

    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="actions"
    )
    made_at = models.DateTimeField(auto_now_add=True)
    undoes = models.OneToOneField("self", models.SET_NULL, null=True, related_name="undone_by")
    # Then it is undone from the fight, with all else that it did there.
    in_fight = models.BooleanField(default=False)
    # Joining or leaving, which is taken back by leaving or joining, and not by an undo.
    changes_campaign = models.BooleanField(default=False)
    # Whether its campaign kept accounts then, so that what it did to gear was paid for.
    accounted = models.BooleanField(default=False)
    # Its campaign's at the time, for a character that leaves while it is being created.
    starting_money = models.DecimalField(max_digits=17, decimal_places=4, null=True)
    # Whether its characters were all in play, so that whatever they had was theirs by right.
    in_play = models.BooleanField(default=False)
    # For a transfer: between how many. It can't be undone once one of them is gone.
    parties = models.PositiveSmallIntegerField(default=0)
    # Where it was done. An id and no foreign key, since the action outlives the campaign.
    campaign = models.BigIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return str(self.pk)


class Change(models.Model):
    """What an action did to one character."""

    action = models.ForeignKey(Action, models.CASCADE, related_name="changes")
    character = models.ForeignKey(Character, models.CASCADE, related_name="changes")
    # For undoing it: see `formats.patches`.
    patch = models.JSONField()
    # For describing it: see `rules.sheet.differences`.
    differences = models.JSONField()
    # Where accounts were kept: by how much its gear rose at list price, as an exact decimal.
    worth_gained = models.TextField(blank=True, default="")

    def __str__(self) -> str:
        return str(self.pk)


class ImportReport(models.Model):
    """What came of an upload, kept for a while so that its page can be opened again."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports")
    # A `services.files.FileReport` for each file.
    files = models.JSONField()
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("characters:import_report", args=[self.pk])


class Upload(models.Model):
    """A file that is being previewed, before it takes the place of a character's build."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="uploads")
    character = models.ForeignKey(Character, models.CASCADE, related_name="uploads")
    name = models.TextField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:preview_upload", args=[self.character_id, self.pk])
