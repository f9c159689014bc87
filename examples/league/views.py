from datetime import date
from typing import Any

from django.contrib.auth import authenticate, login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db import IntegrityError, transaction
from django.db.models import Max, Min
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import conditional_page, require_POST

from clock_solitaire import web

from .games import LEVELS, PLAYER_PREFIX, games
from .leaderboards import leaderboard_of
from .models import Result


@transaction.non_atomic_requests  # The store makes its own transactions.
@require_POST
def play(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return refusal(401, "logged_out", "Log in again, and then play on.")
    user_id = str(request.user.pk)
    if request.GET.get("user", user_id) != user_id:  # The page names the user that it was made for.
        return refusal(403, "other_user", "Someone else has logged in. Reload the page.")
    message = request.read(web.MAX_MESSAGE + 1)
    return JsonResponse(games.handle(message, player=PLAYER_PREFIX + user_id))


def refusal(status: int, reason: str, text: str) -> HttpResponse:
    """The board shows the text, and keeps its game."""
    return JsonResponse({"refusal": {"reason": reason, "text": text}}, status=status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.path == reverse("play"):
        return refusal(403, "expired", "This page has expired. Reload it, and then play on.")
    return render(request, "expired.html", status=403)


@cache_control(no_cache=True)  # A browser keeps it, and asks whether the library has changed.
@conditional_page
def script(request: HttpRequest) -> HttpResponse:
    return HttpResponse(web.script(), "text/javascript")


@never_cache
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    template = "home.html" if request.user.is_authenticated else "welcome.html"
    return render(request, template, about_today(request))


@never_cache
def today(request: HttpRequest) -> HttpResponse:
    """The panel above the board. The home page fetches it again as the game goes on."""
    return render(request, "today.html", about_today(request))


def about_today(request: HttpRequest) -> dict[str, Any]:
    latest = None
    if request.user.is_authenticated:
        latest = Result.objects.filter(user=request.user).order_by("day").last()
    return {"today": timezone.localdate(), "levels": LEVELS, "latest": latest}


def catch_up_ranked_try(request: HttpRequest) -> bool:
    """End the user's ranked try if its time has run out, and say whether it is still in play.

    The library hears of the time only from a message, and a page with no board sends none.
    """
    if not request.user.is_authenticated:
        return False
    reply = games.handle({"type": "look", "svg": False}, player=f"{PLAYER_PREFIX}{request.user.pk}")
    is_in_play = "give_up" in reply["actions"] or "next_round" in reply["actions"]
    return is_in_play and reply["ranked"]


@transaction.non_atomic_requests
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    in_play = catch_up_ranked_try(request)
    day = today = timezone.localdate()
    if "day" in request.GET:
        try:
            day = date.fromisoformat(request.GET["day"])
        except ValueError:
            raise Http404("That is not a date.") from None
    context = {
        "day": day,
        "today": today,
        "in_play": in_play,
        "boards": [leaderboard_of(level, day, request.user.pk) for level in LEVELS],
        **Result.objects.filter(day__lt=day).aggregate(earlier=Max("day")),
        **Result.objects.filter(day__gt=day).aggregate(later=Min("day")),
    }
    return render(request, "leaderboard.html", context)


@transaction.non_atomic_requests
@never_cache
@login_required
def results(request: HttpRequest) -> HttpResponse:
    in_play = catch_up_ranked_try(request)
    own = Result.objects.filter(user=request.user).order_by("-day")
    page = Paginator(own, 10).get_page(request.GET.get("page"))
    return render(request, "results.html", {"page": page, "in_play": in_play})


@sensitive_post_parameters()
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "join.html", {"form": UserCreationForm()})
    form: UserCreationForm[User] = UserCreationForm(request.POST)
    user = create_user(form) or user_already_made(request, form)
    if user is None:
        return render(request, "join.html", {"form": form})
    login(request, user)
    return redirect("home")


def create_user(form: "UserCreationForm[User]") -> User | None:
    """Give the new user, or else leave the reason among the form's errors."""
    if not form.is_valid():
        return None
    user = form.save(commit=False)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:  # Another request has taken the name since the form was checked.
        form.add_error("username", user.unique_error_message(User, ("username",)))
        return None
    return user


def user_already_made(request: HttpRequest, form: "UserCreationForm[User]") -> User | None:
    """A double click sends the form twice, so the first may have made this very account."""
    if len(form.errors) > 1 or not form.has_error("username", "unique"):
        return None
    name = form.fields["username"].clean(form.data["username"])
    user = authenticate(request, username=name, password=form.cleaned_data["password1"])
    return user if isinstance(user, User) else None
