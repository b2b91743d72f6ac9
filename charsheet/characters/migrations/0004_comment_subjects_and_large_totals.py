from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_place_earlier_actions"),
    ]

    operations = [
        migrations.AddField(
            model_name="comment",
            name="seen",
            field=models.CharField(blank=True, default="", max_length=16),
        ),
        migrations.AddField(
            model_name="comment",
            name="subject",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AlterField(
            model_name="version",
            name="spent",
            field=models.BigIntegerField(),
        ),
    ]
