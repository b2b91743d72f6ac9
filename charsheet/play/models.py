"""Encounters and their moves, the roll log, challenges, and rolls that a GM asks for."""

from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse

from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Action, Character
from charsheet.formats import values
from rules.combat.rolls.called_rolls import Demand
from rules.core import limits


class Stage(models.TextChoices):
    PREPARING = "preparing"
    RUNNING = "running"
    ENDED = "ended"


class Automatic(models.TextChoices):
    """What a fight did by itself."""

    ROLLS = "rolls"
    TURNS = "turns"


class Encounters(models.Manager["Encounter"]):
    def running(self) -> models.QuerySet["Encounter"]:
        return self.filter(stage=Stage.RUNNING).defer("fight").order_by("pk")


class Encounter(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PREPARING)
    # A `rules.combat.state.fight.Fight`.
    fight = models.JSONField(default=dict, blank=True)
    # Goes up whenever the fight comes to wait for something else, and never down.
    beat = models.PositiveBigIntegerField(default=0)
    made_at = models.DateTimeField(auto_now_add=True)

    objects = Encounters()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("play:encounter", args=[self.campaign_id, self.pk])


class Move(models.Model):
    """One thing done in a fight, with what it takes to undo it."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="moves")
    fight_before = models.JSONField()
    # What it did to real sheets.
    action = models.ForeignKey(Action, models.SET_NULL, null=True, related_name="+")
    # A defense or a damage roll is part of the attack that called for it.
    part_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")
    # A change to a sheet or to the order, which is no part of anybody's turn.
    by_hand = models.BooleanField(default=False)
    automatic = models.CharField(max_length=5, choices=Automatic, blank=True, default="")
    # For an automatic one, each a `store.runs.Step`.
    steps = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return str(self.pk)


class LogEntry(models.Model):
    """A roll or a move as logged: in a campaign, or else for a character on its own."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="log")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="log")
    encounter = models.ForeignKey(Encounter, models.CASCADE, null=True, related_name="log")
    move = models.ForeignKey(Move, models.SET_NULL, null=True, related_name="log")
    # What it did to sheets, out of a fight.
    action = models.ForeignKey(Action, models.SET_NULL, null=True, related_name="+")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    made_at = models.DateTimeField(auto_now_add=True)
    # Each a `rules.combat.state.events.Event`.
    events = models.JSONField()
    secret = models.BooleanField(default=False)
    real_dice = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    automatic = models.CharField(max_length=5, choices=Automatic, blank=True, default="")

    def __str__(self) -> str:
        return str(self.pk)


class Challenge(models.Model):
    """One side of a Quick Contest, waiting for the other."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="challenges")
    challenger = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # Without one, it asks the GM for an NPC.
    rival = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    note = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    # A `rules.combat.state.events.Event`. Nobody sees it before the answer is rolled.
    roll = models.JSONField()
    # A `rules.skills.spells.Casting`, if that roll is a spell's. It is paid for with the answer.
    casting = models.JSONField(null=True)
    real_dice = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("play:challenge", args=[self.campaign_id, self.pk])


class RollCall(models.Model):
    """A roll that a GM asks of several characters."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="roll_calls")
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # A `rules.combat.rolls.called_rolls.Demand`.
    demand = models.JSONField()
    # Whether only GMs see the results.
    secret = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("play:roll_call", args=[self.campaign_id, self.pk])

    @cached_property
    def asked(self) -> Demand:
        return values.load(Demand, self.demand)


class CalledRoll(models.Model):
    """One character's part in a roll call. It waits for as long as it has no entry."""

    call = models.ForeignKey(RollCall, models.CASCADE, related_name="rolls")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    entry = models.ForeignKey(LogEntry, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["call", "character"], name="called_once")]

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("play:called_roll", args=[self.call.campaign_id, self.pk])
