import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_calls_revision"),
        ("characters", "0011_forget_belongings"),
    ]

    operations = [
        migrations.AddField(
            model_name="action",
            name="in_play",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="action",
            name="starting_money",
            field=models.DecimalField(decimal_places=4, max_digits=17, null=True),
        ),
        migrations.AddField(
            model_name="comment",
            name="campaign",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="given",
            field=models.DecimalField(decimal_places=4, default=0, max_digits=14),
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("patch", models.JSONField()),
                ("differences", models.JSONField()),
                ("from_elsewhere", models.BooleanField(default=False)),
                ("declined", models.BooleanField(default=False)),
                ("comment", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="characters.character",
                    ),
                ),
            ],
        ),
    ]
