// Sends clicks, and shows what comes back. The rules and the drawing stay on the server.

const $ = (selector) => document.querySelector(selector);
const pile = (position) => $(`[data-position="${position}"]`);
const still = matchMedia("(prefers-reduced-motion: reduce)");

let game = null;
let shownAt = 0;
let busy = false;

async function request(path, body) {
  const headers = { "Content-Type": "application/json" };
  const options = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`api/games${path}`, options);
  const data = await response.json();
  if (!response.ok) throw Object.assign(new Error(data.detail), { status: response.status });
  return data;
}

// One request at a time, and none while cards are moving.
async function act(path, body) {
  if (busy) return;
  busy = true;
  $("#board").setAttribute("aria-busy", "true");
  try {
    await show(await request(path, body));
  } catch (error) {
    await recover(error);
  } finally {
    busy = false;
    $("#board").setAttribute("aria-busy", "false");
  }
}

async function recover(error) {
  try {
    if (error.status === 409) await show(await request(`/${game.id}`));
    if (error.status === 404) await show(await request("", {}));
  } catch {
    // The first error is still the one to report.
  }
  const reason = error.status ? error.message : "the server cannot be reached, so try again";
  say(`Sorry: ${reason}.`, true);
}

function say(text, bad = false) {
  $("#news").textContent = text;
  $("#news").classList.toggle("bad", bad);
}

async function show(next) {
  const events = next.events ?? [];
  const event = (type) => events.find((each) => each.type === type);
  const focused = document.activeElement.closest?.("[data-position]")?.dataset.position;
  if (event("placed")) await glide($("[data-hand]"), pile(event("placed").position), "normal");

  game = next;
  shownAt = performance.now();
  localStorage.setItem("game", game.id);
  const phase = game.view?.phase;
  const playing = phase === "place" || phase === "choose";
  $("#board").innerHTML = game.svg ?? "";
  $("#board").classList.toggle("paused", game.paused);
  $("#next").hidden = phase !== "won";
  $("#pause").hidden = !playing;
  $("#resume").hidden = !game.paused;
  if (phase === "lost") $("#setup").open = true;
  $("#prompt").textContent = game.prompt ?? "Paused.";
  $("#description").textContent = game.description ?? "";
  // A right placement is plain to see, so it is only spoken.
  $("#placed").textContent = event("placed")?.text ?? "";
  const news = events.filter((each) => each.type !== "revealed" && each.type !== "placed");
  say(news.map((each) => each.text).join(" "), Boolean(event("misplaced")));
  for (const each of document.querySelectorAll("[data-position]")) {
    each.setAttribute("role", "button");
    each.setAttribute("tabindex", playing ? "0" : "-1");
  }
  const focusNext = playing ? pile(focused) : $(phase === "won" ? "#next" : "#deal");
  if (focused) focusNext.focus({ preventScroll: true });

  const hand = $("[data-hand]");
  if (event("misplaced")) animate(hand, { translate: ["0", "-8px", "8px", "-5px", "0"] }, 300);
  if (event("rotated")) await turn(event("rotated").steps, hand);
  const drawn = event("revealed") ?? event("chosen");
  if (drawn) await glide(hand, pile(drawn.position), "reverse");
}

function animate(element, frames, duration, direction = "normal") {
  if (!element || still.matches) return null;
  return element.animate(frames, { duration, direction, easing: "ease-in-out" }).finished;
}

function middle(element) {
  const box = element.getBBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function glide(card, target, direction) {
  const [[x, y], [toX, toY]] = [middle(card), middle(target)];
  return animate(card, { translate: ["0", `${toX - x}px ${toY - y}px`] }, 140, direction);
}

// Swing each pile and label round the centre, from where it was to where it now is.
function turn(steps, hand) {
  const [centerX, centerY] = middle(pile(0));
  const swings = [...document.querySelectorAll("[data-position], [data-label]")].map((each) => {
    const [x, y] = middle(each);
    const out = `translate(${centerX - x}px, ${centerY - y}px)`;
    const back = `translate(${x - centerX}px, ${y - centerY}px)`;
    const at = (angle) => `${out} rotate(${angle}deg) ${back} rotate(${-angle}deg)`;
    return animate(each, { transform: [at(-30 * steps), at(0)] }, 900);
  });
  return Promise.all([...swings, animate(hand, { opacity: [0, 0] }, 900)]);
}

function move(name, body = {}) {
  return act(`/${game.id}/${name}`, { ...body, event_count: game.view.event_count });
}

function pick(target) {
  const chosen = target.closest('[data-position][tabindex="0"]');
  if (chosen) move("pick", { position: Number(chosen.dataset.position) });
}

$("#board").addEventListener("click", (click) => {
  if (click.detail < 2) pick(click.target); // The second of a double click meets a new card.
});

$("#board").addEventListener("keydown", (press) => {
  const at = Number(press.target.dataset.position) || 12;
  const to = { ArrowRight: (at % 12) + 1, ArrowLeft: at - 1 || 12, ArrowUp: 12, ArrowDown: 0 };
  if (press.key in to) pile(to[press.key]).focus();
  else if (press.key !== "Enter" && press.key !== " ") return;
  else if (!press.repeat) pick(press.target);
  press.preventDefault();
});

const toBoard = () => pile(12)?.focus({ preventScroll: true });
$("#next").addEventListener("click", () => move("next-round").then(toBoard));
$("#resume").addEventListener("click", () => act(`/${game.id}/resume`, {}).then(toBoard));
$("#pause").addEventListener("click", () => {
  act(`/${game.id}/pause`, {}).then(() => $("#resume").focus());
});

$("form").addEventListener("submit", (submit) => {
  submit.preventDefault();
  const { level, variant, practice, winnable } = submit.target.elements;
  $("#setup").open = false;
  scrollTo(0, 0);
  act("", {
    level: Number(level.value),
    variant: variant.value,
    practice: practice.checked,
    winnable: winnable.checked,
    daily: submit.submitter.id === "daily",
  }).then(toBoard);
});

setInterval(() => {
  if ($("#pause").hidden) return;
  const total = Math.floor(game.view.elapsed_us / 1e6 + (performance.now() - shownAt) / 1e3);
  const parts = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const shown = parts.slice(parts[0] ? 0 : 1).map((n, at) => (at ? `${n}`.padStart(2, "0") : n));
  $('[data-figure="time"]').textContent = shown.join(":");
}, 250);

const saved = localStorage.getItem("game");
act(saved ? `/${encodeURIComponent(saved)}` : "", saved ? undefined : {});
