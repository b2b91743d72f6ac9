import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import charsheet.campaigns.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("supplements", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("description", models.TextField(blank=True)),
                ("settings", models.JSONField(blank=True, default=dict)),
                ("open_sheets", models.BooleanField(default=False)),
                ("notes", models.TextField(blank=True)),
                (
                    "invitation",
                    models.CharField(
                        blank=True,
                        db_index=True,
                        default=charsheet.campaigns.models.new_invitation,
                        max_length=40,
                    ),
                ),
                (
                    "revision",
                    models.BigIntegerField(default=charsheet.campaigns.models.new_revision),
                ),
                (
                    "supplements",
                    models.ManyToManyField(
                        blank=True, related_name="campaigns", to="supplements.supplement"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_gm", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "user"), name="one_membership")
                ],
            },
        ),
    ]
