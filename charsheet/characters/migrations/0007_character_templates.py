from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0006_kept_and_uploads"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="templates",
            field=models.JSONField(blank=True, default=dict),
        ),
    ]
