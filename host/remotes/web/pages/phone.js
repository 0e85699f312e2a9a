// The phone page: take a seat, then show the one thing to do in each view that the host pushes.

import { candidates, drawAsks, mainAsk, showsBoard } from "./asks.js";
import { byId, draw, h } from "./dom.js";
import { Link } from "./link.js";
import { drawMenu, setUpMenu } from "./menu.js";
import * as parts from "./parts.js";
import { join, memory, rejoin, remember } from "./seat.js";
import { Vote, confirmed, send } from "./sending.js";
import { offers } from "./settings.js";
import { Show } from "./show.js";
import { guardTaps } from "./taps.js";
import { names, t } from "./text.js";

const showTime = parts.clock(byId("clock"));
const show = new Show(present);
const vote = new Vote(() => show.render());
let lastFocus;
let lastAsk;

function present(view) {
  const ask = mainAsk(view);
  const onStage = ask && !view.holding ? [] : view.onStage;
  byId("table").hidden = false;
  if (view.you !== memory.name) remember({ name: view.you });
  draw(byId("me"), [view.you, view.seats, parts.heading(view)], ([you, seats, title]) => [
    parts.avatar(you, seats),
    h("h1", h("bdi", you), h("small", title)),
  ]);
  showTime(view);
  draw(byId("note"), view.note, (note) => note);
  drawStage(view, onStage);
  drawBoard(view, ask, onStage);
  drawAsks(byId("asks"), view, vote, offers(view));
  drawPeople(view);
  drawEarlier(view, onStage);
  parts.drawScores(byId("scores"), view);
  draw(byId("captions"), view.captions, (lines) => h("div", lines.map((line) => h("p", line))));
  drawMenu(view);
  if (ask && hidesTheButtons()) drawBoard(view, ask, onStage, { crowded: true });
  bringIntoView(view, ask, onStage);
}

function drawStage(view, onStage) {
  const { winners, headline, seats, selfPaced } = view;
  const [newest, ...earlier] = [...onStage].reverse();
  draw(byId("stage"), [onStage, winners, headline, selfPaced], () =>
    newest ? [
      parts.bigResult(newest, seats),
      earlier.length && h("ul.results", earlier.map((result) => parts.smallResult(result, { inFull: true }))),
      selfPaced && h("button.pill", { "data-key": "skip the show", onclick: () => show.skip() }, t("skip_ahead")),
    ] : winners && parts.podium(view));
}

function drawBoard(view, ask, onStage, { crowded } = {}) {
  const [leading, rest] = parts.splitBoard(view);
  const isShown = showsBoard(ask, view) || onStage.some((result) => result.parts.length);
  // A card that has nothing to do with the question would only push the buttons out of view.
  const givesWay = onStage.length || (ask && (view.layout === "list" || crowded));
  const cards = isShown || givesWay ? [] : leading;
  const reminders = (isShown ? (leading.length ? rest : []) : givesWay ? view.board : rest)
    .filter(({ text }) => !onStage.some((result) => result.text === text));
  draw(byId("cards"), [cards, view.layout, view.marks, view.note], () =>
    cards.length && (view.layout === "list" ? candidates(view) : h("div.board.watched", cards.map(parts.card))));
  draw(byId("reminders"), reminders, () => reminders.length && h("ul.reminders", reminders.map(parts.reminder)));
}

/** Whether, from the top of the page, the first button of the question is behind the dock. */
function hidesTheButtons() {
  const button = byId("asks").querySelector(".main-ask button");
  const room = innerHeight - document.querySelector("footer").offsetHeight;
  return button && button.getBoundingClientRect().bottom + scrollY > room;
}

function drawPeople({ layout, seats, you, waiting_for: waiting, skippable, moment, paused }) {
  const inLobby = layout === "lobby";
  const listed = inLobby ? seats.map((seat) => seat.name) : waiting.includes(you) ? [] : waiting;
  const canSkip = skippable && !paused && !inLobby;
  const skip = async () =>
    (await confirmed("go_on", { names: names(listed) })) && send("/seats/skip", { names: listed, moment });
  draw(byId("waiting"), [listed, inLobby, canSkip, moment], () =>
    listed.length && h("div.waiting",
      h("p.kicker", t(inLobby ? "whos_here" : "waiting_for")),
      h("ul.people", listed.map((name) => parts.person(name, seats))),
      canSkip && h("button.link", { "data-key": `skip ${moment} ${listed}`, onclick: skip }, t("go_on"))));
}

function drawEarlier({ reveals, winners, hand, holding, card_kinds: kinds }, onStage) {
  const results = winners || onStage.length || holding ? [] : reveals;
  draw(byId("reveals"), results, () =>
    results.length && [
      h("h2.kicker", t("latest_results")),
      h("ul.results", results.map((result) => parts.smallResult(result, { inFull: true }))),
    ]);
  draw(byId("hand"), hand, () =>
    hand.length && h("details", { "data-key": "hand" },
      h("summary", { "data-key": "your hand" }, t("hand_of", { count: hand.length })),
      h("div.board.many", hand.map(({ type, text }) => parts.card({ label: parts.kindLabel(type, kinds), text })))));
}

/** Whatever matters now is at the top. Within one step, such as a ballot, the guest keeps their place. */
function bringIntoView(view, ask, onStage) {
  const focus = JSON.stringify([view.moment, ask?.kind, onStage.length, view.paused]);
  if (focus !== lastFocus) scrollTo(0, 0);
  const isNew = ask && !ask.optional && ask.id !== lastAsk;
  [lastFocus, lastAsk] = [focus, ask?.id];
  if (!isNew) return;
  // Moving the focus makes a screen reader read the question; behind a sheet, it must be told.
  if (document.querySelector("dialog[open]")) byId("announcer").textContent = ask.text;
  else byId("asks").querySelector("h2").focus({ preventScroll: true });
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
}

function showOnline(online) {
  byId("offline").hidden = online;
  byId("asks").disabled = !online;
}

async function play() {
  let note = "";
  for (;;) {
    if (!memory.token) await join(note);
    const problem = await new Promise((onRefused) => {
      new Link({ token: memory.token }, { onView: (view) => show.follow(view), onOnline: showOnline, onRefused });
    });
    showOnline(true);
    show.skip();
    if (await rejoin(problem)) continue;
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    byId("table").hidden = true;
    note = t("seat_gone");
  }
}

const scanned = new URLSearchParams(location.search).get("code");
if (scanned) remember({ code: scanned });
byId("captions").onclick = () => byId("captions").classList.toggle("whole");
guardTaps();
setUpMenu();
play();
