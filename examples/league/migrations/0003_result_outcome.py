from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0002_from_release_1_2")]
    operations = [
        migrations.AddField(
            model_name="result",
            name="outcome",
            field=models.CharField(blank=True, default="", max_length=50),
        ),
    ]
