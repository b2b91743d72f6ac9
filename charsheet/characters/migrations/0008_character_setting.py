from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0007_character_templates"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="setting",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
    ]
