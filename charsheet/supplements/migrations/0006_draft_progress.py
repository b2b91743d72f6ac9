from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("supplements", "0005_costs_in_search_index"),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="progress",
            field=models.FloatField(null=True),
        ),
    ]
