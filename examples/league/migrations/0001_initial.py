from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True
    dependencies = [migrations.swappable_dependency(settings.AUTH_USER_MODEL)]
    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("player", models.CharField(max_length=255)),
                ("key", models.CharField(max_length=100)),
                ("value", models.TextField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=["player", "key"], name="one_value_a_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("user", models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)),
                ("day", models.DateField()),
                ("level", models.CharField(max_length=50)),
                ("round", models.PositiveIntegerField()),
                ("points", models.IntegerField()),
                ("time", models.DurationField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=["user", "day"], name="one_try_a_day")
                ],
                "indexes": [models.Index(fields=["day", "level"], name="leaderboard")],
            },
        ),
    ]
