import contextlib
from collections.abc import Iterator

from django.db import models, transaction


class Entries(models.Model):
    player = models.CharField(max_length=255, primary_key=True)
    data = models.JSONField(default=dict)


class Store:
    @contextlib.contextmanager
    def open(self, player: str) -> Iterator[dict[str, str]]:
        with transaction.atomic():
            row, _ = Entries.objects.select_for_update().get_or_create(player=player)
            yield row.data
            row.save()


class Score(models.Model):
    player = models.CharField(max_length=150)
    day = models.DateField(db_index=True)
    points = models.IntegerField()
    time = models.DurationField()
