"""Moves the data of release 1.2's site into the new tables. On a new site it does nothing.

That site had no migrations. It kept all of a player's entries in one row, under their username.
"""

import json

from django.apps.registry import Apps
from django.contrib.auth.hashers import make_password
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

LIBRARYS_OWN = "clock-solitaire/"  # The start of each name in the store that is no username.


def move_data(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    if "league_entries" not in schema_editor.connection.introspection.table_names():
        return
    database = schema_editor.connection.alias  # A router might send reads to a replica that lags.
    User = apps.get_model("auth", "User")
    OldEntries, OldScore = apps.get_model("league", "Entries"), apps.get_model("league", "Score")
    Entry, Result = apps.get_model("league", "Entry"), apps.get_model("league", "Result")

    def user_id(name: str) -> int:
        """A name that has lost its user gets a closed account, to keep its games and scores."""
        closed = {"is_active": False, "password": make_password(None)}
        user, _ = User.objects.using(database).get_or_create(username=name, defaults=closed)
        return int(user.pk)

    def new_name(name: str) -> str:
        """A game keeps its id, which was made from the old name. No username has a colon, so
        the ids that are made from a new name cannot be taken for another player's.
        """
        return name if name.startswith(LIBRARYS_OWN) else f"user:{user_id(name)}"

    for old in OldEntries.objects.using(database).iterator(chunk_size=100):
        if not old.data:
            continue
        if old.player.startswith(f"{LIBRARYS_OWN}signpost/"):  # It says who owns some games.
            owner, token = json.loads(old.data["owner"])
            old.data["owner"] = json.dumps([new_name(owner), token])
        player = new_name(old.player)
        Entry.objects.using(database).bulk_create(
            Entry(player=player, key=key, value=value) for key, value in old.data.items()
        )
    for old in OldScore.objects.using(database).order_by("pk").iterator():
        Result.objects.using(database).create(
            user_id=user_id(old.player),
            day=old.day,
            level="Cup",
            round=1,
            points=old.points,
            time=old.time,
        )
    schema_editor.delete_model(OldEntries)
    schema_editor.delete_model(OldScore)


class Migration(migrations.Migration):
    dependencies = [("league", "0001_initial"), ("auth", "0012_alter_user_first_name_max_length")]
    # The old models are not managed, so Django describes their tables and does not make them.
    operations = [
        migrations.CreateModel(
            name="Entries",
            fields=[
                ("player", models.CharField(max_length=255, primary_key=True)),
                ("data", models.JSONField()),
            ],
            options={"managed": False},
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                ("id", models.BigAutoField(primary_key=True)),
                ("player", models.CharField(max_length=150)),
                ("day", models.DateField()),
                ("points", models.IntegerField()),
                ("time", models.DurationField()),
            ],
            options={"managed": False},
        ),
        migrations.RunPython(move_data),
        migrations.DeleteModel("Entries"),
        migrations.DeleteModel("Score"),
    ]
