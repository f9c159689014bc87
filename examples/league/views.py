from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import UserCreationForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST
from django.views.generic import CreateView

from clock_solitaire import web

from .games import games
from .models import Score


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return HttpResponse(status=401)
    message = request.read(web.MAX_MESSAGE + 1)
    return JsonResponse(games.handle(message, player=request.user.get_username()))


@login_required
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", {"name": request.user.get_username()})


def leaderboard(request: HttpRequest) -> HttpResponse:
    scores = Score.objects.filter(day=timezone.localdate()).order_by("-points", "time")
    return render(request, "leaderboard.html", {"scores": scores[:20]})


join = CreateView.as_view(form_class=UserCreationForm, template_name="form.html", success_url="/")
urlpatterns = [
    path("", home),
    path("play", play),
    path("board.js", lambda request: HttpResponse(web.script(), "text/javascript")),
    path("leaderboard", leaderboard),
    path("join", join),
    path("login", auth.LoginView.as_view(template_name="form.html")),
    path("logout", auth.LogoutView.as_view()),
]
