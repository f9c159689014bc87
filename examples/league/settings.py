"""For this machine only. A real site needs a secret key and host names of its own."""

import os

import dj_database_url

SECRET_KEY = os.environ.get("LEAGUE_SECRET", "for trying the example")
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
TIME_ZONE = "Europe/London"  # The day's deal changes at midnight there.
ROOT_URLCONF = "examples.league.urls"
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL = "login", "home", "login"
CSRF_FAILURE_VIEW = "examples.league.views.csrf_failure"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "examples.league",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
            ]
        },
    }
]
LOGGING = {  # Without DEBUG, Django would print no error.
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"errors": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "loggers": {"django.request": {"handlers": ["errors"]}},
}

place = os.environ.get("LEAGUE_DATABASE", "league.sqlite3")  # A file, or a database URL.
database: dj_database_url.DBConfig = {"ENGINE": "django.db.backends.sqlite3", "NAME": place}
if "://" in place:
    database = dj_database_url.parse(place)
if database["ENGINE"] == "django.db.backends.sqlite3":
    # SQLite cannot lock one player, so each transaction locks the file.
    database.setdefault("OPTIONS", {}).update(transaction_mode="IMMEDIATE", timeout=30)
DATABASES = {"default": database}
