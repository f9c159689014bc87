"""For this machine only. A real site needs a secret key and host names of its own."""

import os
from urllib.parse import urlsplit

SECRET_KEY = os.environ.get("LEAGUE_SECRET", "for trying the example")
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
TIME_ZONE = "Europe/London"
ROOT_URLCONF = "examples.league.views"
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL = "/login", "/", "/login"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
INSTALLED_APPS = [f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")]
INSTALLED_APPS += ["examples.league"]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]

place = os.environ.get("LEAGUE_DATABASE", "league.sqlite3")  # A file, or a PostgreSQL URL.
DATABASES: dict[str, dict[str, object]] = {}
if (url := urlsplit(place)).scheme == "postgresql":
    DATABASES["default"] = {"ENGINE": "django.db.backends.postgresql", "NAME": url.path[1:]}
    DATABASES["default"] |= {"HOST": url.hostname, "PORT": url.port}
    DATABASES["default"] |= {"USER": url.username, "PASSWORD": url.password}
else:  # SQLite cannot lock a row, so each transaction locks the file.
    DATABASES["default"] = {"ENGINE": "django.db.backends.sqlite3", "NAME": place}
    DATABASES["default"]["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 30}
