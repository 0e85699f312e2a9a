// The phone page: take a seat, then draw each view that the host pushes.

import { drawAsks, mainAsk, showsBoard } from "./asks.js";
import { byId, draw, h, toast } from "./dom.js";
import { Link } from "./link.js";
import { control, drawMenu, send, setUpMenu } from "./menu.js";
import * as parts from "./parts.js";
import { join, memory, rejoin, remember } from "./seat.js";

const ANSWER_RETRIES = 3;
const showTime = parts.clock(byId("clock"));
let lastKind;

function show(view) {
  const ask = mainAsk(view);
  const myTurn = Boolean(ask) && !ask.optional;
  byId("table").hidden = false;
  draw(byId("me"), [view.you, parts.heading(view)], ([you, title]) => [
    parts.avatar(you, view.seats),
    h("h1", h("bdi", you), h("small", title)),
  ]);
  showTime(view);
  const [cards, notes] = parts.splitBoard(view);
  parts.drawCaptions(byId("captions"), view.captions);
  parts.drawBanner(byId("banner"), view);
  parts.drawCards(byId("cards"), showsBoard(ask, view) ? [] : cards);
  parts.drawWaiting(byId("waiting"), myTurn ? [] : view.waiting_for, view.seats);
  parts.drawNotes(byId("notes"), notes);
  parts.drawReveals(byId("reveals"), view);
  parts.drawScores(byId("scores"), view);
  drawHand(view.hand);
  drawMenu(view);
  if (drawAsks(byId("asks"), view, answer)) callAttention(ask);
  byId("pause").textContent = view.paused ? "Resume" : "Pause";
  byId("pause").classList.toggle("lit", view.paused);
  byId("pause").onclick = () => control(view.paused ? "resume" : "pause");
}

function drawHand(hand) {
  draw(byId("hand"), hand, () =>
    hand.length && h("details", { "data-key": "hand" },
      h("summary", `Your hand (${hand.length})`),
      h("div.board.many", hand.map(({ type, text }) => parts.card({ label: type, text })))));
}

function callAttention(ask) {
  const title = byId("asks").querySelector("h2");
  // Moving the focus makes a screen reader read the question; behind the menu, it must be told.
  if (byId("menu").open) byId("announcer").textContent = ask.text;
  else title.focus({ preventScroll: true });
  const midBallot = ask.kind === "ballot" && lastKind === "ballot"; // Keep the guest's place.
  lastKind = ask.kind;
  if (midBallot) return;
  scrollTo(0, 0);
  if (title.getBoundingClientRect().top > innerHeight / 2) title.scrollIntoView({ block: "center" });
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
}

async function answer(ask, choice, button) {
  button.classList.add("sending");
  const counted = await send("/answers", { ask: ask.id, choice: choice.id }, ANSWER_RETRIES);
  button.classList.remove("sending");
  // The next ballot looks just like the last, so nothing else would show that this one counted.
  if (counted && ask.kind === "ballot") toast(`✓ ${choice.label}`);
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
      new Link({ token: memory.token }, { onView: show, onOnline: showOnline, onRefused });
    });
    showOnline(true);
    if (await rejoin(problem)) continue;
    byId("menu").close();
    byId("table").hidden = true;
    note = "This phone no longer has a seat. Join again whenever you like.";
  }
}

const scanned = new URLSearchParams(location.search).get("code");
if (scanned) remember({ code: scanned });
byId("captions").onclick = () => byId("captions").classList.toggle("whole");
byId("repeat").onclick = () => control("repeat");
setUpMenu();
play();
