"""The site's settings. It reads three environment variables.

LEAGUE_DATABASE
    An SQLite file, or a PostgreSQL URL.
LEAGUE_SECRET
    Django's secret key, of at least 50 random characters. Without it, the site makes a key in the
    file league.secret, so all workers must share one working directory.
LEAGUE_HOST
    Its host names, separated by commas. Without one, it serves only this machine. With one, it
    needs HTTPS. If a proxy handles that, tell Django with SECURE_PROXY_SSL_HEADER, or every request
    is redirected for ever.
"""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

import dj_database_url
from django.core.exceptions import ImproperlyConfigured


def key_in(path: Path) -> str:
    """The secret key in that file, which is made if it is missing."""
    try:
        if not path.exists():
            make_key(path)
        return path.read_text("utf-8")
    except OSError as error:
        message = f"cannot keep a secret key in {path}, so set LEAGUE_SECRET: {error}"
        raise ImproperlyConfigured(message) from error


def make_key(path: Path) -> None:
    """Workers may start at once. A link appears whole, and only the first of them can make it."""
    handle, draft = tempfile.mkstemp(prefix=path.name, dir=path.parent)  # Only its owner can read.
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(secrets.token_urlsafe(50))
            file.flush()
            os.fsync(handle)
        with contextlib.suppress(FileExistsError):
            os.link(draft, path)
    finally:
        Path(draft).unlink()


SECRET_KEY = os.environ.get("LEAGUE_SECRET") or key_in(Path("league.secret"))

if hosts := os.environ.get("LEAGUE_HOST", "").replace(",", " ").split():
    ALLOWED_HOSTS = hosts
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 3600  # Browsers remember this, so raise it only once HTTPS works.
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    ALLOWED_HOSTS = ["127.0.0.1", "localhost"]

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

TIME_ZONE = "Europe/London"  # The day's deal changes at midnight there.
ROOT_URLCONF = f"{__package__}.urls"
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL = "login", "home", "login"
CSRF_FAILURE_VIEW = f"{__package__}.views.csrf_failure"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    __package__,  # That is "examples.league", or "league" if this folder was copied alone.
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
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
elif database["ENGINE"] == "django.db.backends.postgresql":
    # Without these, a request waits for many minutes on a server that has gone silent.
    timeouts = {
        "connect_timeout": 10,
        "tcp_user_timeout": 10_000,  # In milliseconds.
        "keepalives_idle": 5,
        "keepalives_interval": 1,
        "keepalives_count": 5,
    }
    database["OPTIONS"] = timeouts | database.get("OPTIONS", {})  # The URL's own are kept.
DATABASES = {"default": database}
