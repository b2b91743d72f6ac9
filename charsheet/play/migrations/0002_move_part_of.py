from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.AddField("move", "by_hand", models.BooleanField(default=False)),
        migrations.AddField(
            "move",
            "part_of",
            models.ForeignKey("play.move", models.CASCADE, null=True, related_name="parts"),
        ),
    ]
