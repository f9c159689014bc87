from django.conf import settings
from django.db import models


class Entry(models.Model):
    """One of the entries that the library keeps for a player."""

    player = models.CharField(max_length=255)
    key = models.CharField(max_length=100)
    value = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "key"], name="one_value_a_key"),)


class Result(models.Model):
    """A player's ranked try at one day's deal, as its last round to end left it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    day = models.DateField()
    level = models.CharField(max_length=50)
    round = models.PositiveIntegerField()
    # Such as "Lost in round 4". Results from release 1.3 and before have none.
    outcome = models.CharField(max_length=50, blank=True, default="")
    points = models.IntegerField()
    time = models.DurationField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "day"], name="one_try_a_day"),)
        indexes = (models.Index(fields=["day", "level"], name="leaderboard"),)

    def rivals(self) -> "models.QuerySet[Result]":
        """Every result on this one's leaderboard, itself included."""
        return Result.objects.filter(day=self.day, level=self.level)

    def place(self) -> int:
        """More points win, and then less time. Equal results share a place."""
        more_points = models.Q(points__gt=self.points)
        less_time = models.Q(points=self.points, time__lt=self.time)
        return self.rivals().filter(more_points | less_time).count() + 1
