import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import charsheet.campaigns.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                ("in_fight", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="actions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="undone_by",
                        to="characters.action",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "revision",
                    models.BigIntegerField(default=charsheet.campaigns.models.new_revision),
                ),
                ("changed_at", models.DateTimeField(auto_now=True)),
                ("name", models.CharField(max_length=200)),
                ("description", models.TextField(blank=True)),
                ("notes", models.TextField(blank=True)),
                ("portrait", models.CharField(blank=True, max_length=64)),
                ("in_play", models.BooleanField(default=False)),
                ("starting_points", models.IntegerField(default=100)),
                ("ruleset", models.JSONField(blank=True, default=dict)),
                ("adjustments", models.JSONField(blank=True, default=dict)),
                ("wishes", models.JSONField(blank=True, default=dict)),
                ("play", models.JSONField(blank=True, default=dict)),
                ("npc", models.BooleanField(default=False)),
                (
                    "review",
                    models.CharField(
                        blank=True,
                        choices=[("submitted", "Submitted"), ("returned", "Returned")],
                        max_length=10,
                    ),
                ),
                ("waivers", models.JSONField(blank=True, default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="characters",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("patch", models.JSONField()),
                ("differences", models.JSONField()),
                (
                    "action",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="characters.action",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="characters.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("anchor", models.CharField(blank=True, max_length=200)),
                ("words", models.TextField()),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="characters.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("campaign", models.BigIntegerField()),
                ("build", models.JSONField()),
                ("costs", models.JSONField()),
                ("spent", models.IntegerField()),
                ("approved_at", models.DateTimeField(auto_now_add=True)),
                (
                    "approved_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="characters.character",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="character",
            name="approved",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="characters.version",
            ),
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("position", models.IntegerField()),
                ("points", models.IntegerField()),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("campaign", models.BigIntegerField(blank=True, null=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "key"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("character", "key"), name="one_award_per_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("position", models.IntegerField()),
                ("entry", models.JSONField()),
                ("source", models.CharField(blank=True, max_length=200)),
                ("edition", models.CharField(blank=True, max_length=200)),
                ("parent", models.CharField(blank=True, max_length=40)),
                ("notes", models.TextField(blank=True)),
                ("answers", models.JSONField(blank=True, default=dict)),
                ("label", models.CharField(blank=True, max_length=200)),
                ("quantity", models.DecimalField(decimal_places=4, max_digits=14)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "key"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("character", "key"), name="one_item_per_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("image", models.BinaryField()),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="portraits",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "digest"), name="one_portrait_per_digest"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Skill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("position", models.IntegerField()),
                ("entry", models.JSONField()),
                ("source", models.CharField(blank=True, max_length=200)),
                ("edition", models.CharField(blank=True, max_length=200)),
                ("parent", models.CharField(blank=True, max_length=40)),
                ("notes", models.TextField(blank=True)),
                ("answers", models.JSONField(blank=True, default=dict)),
                ("specialization", models.JSONField(blank=True, default=dict)),
                ("points", models.PositiveIntegerField()),
                ("chosen_default", models.JSONField(blank=True, null=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "key"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("character", "key"), name="one_skill_per_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Trait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("position", models.IntegerField()),
                ("entry", models.JSONField()),
                ("source", models.CharField(blank=True, max_length=200)),
                ("edition", models.CharField(blank=True, max_length=200)),
                ("parent", models.CharField(blank=True, max_length=40)),
                ("notes", models.TextField(blank=True)),
                ("answers", models.JSONField(blank=True, default=dict)),
                ("detail", models.CharField(blank=True, max_length=200)),
                ("levels", models.DecimalField(decimal_places=4, max_digits=11)),
                ("control_number", models.SmallIntegerField(blank=True, null=True)),
                ("enabled", models.BooleanField()),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "key"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("character", "key"), name="one_trait_per_key")
                ],
            },
        ),
    ]
