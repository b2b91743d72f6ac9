from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0010_worth_gained"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="character",
            name="left_with",
        ),
    ]
