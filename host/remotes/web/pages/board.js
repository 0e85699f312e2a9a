// The scoreboard: the table's public view, for a TV or a tablet, with one focus in each step.

import { byId, draw, h } from "./dom.js";
import { fitFocus, page, pageRoomily, turnPagesAfresh } from "./fit.js";
import { Link, request } from "./link.js";
import * as parts from "./parts.js";
import { Show } from "./show.js";
import { pieces, t } from "./text.js";

const pass = { code: new URLSearchParams(location.search).get("code") };
const showTime = parts.clock(byId("clock"));
const show = new Show(present);
let online = false;

/** Each word is an item, so that a text of any length can be paged. */
const words = (selector, text) => h(`${selector}.paged`, text.split(/(?= )/).map((word) => h("span", word)));

function present(view) {
  byId("screen").hidden = false;
  document.body.dataset.layout = view.layout;
  draw(byId("title"), parts.heading(view), (title) => h("h1", title));
  draw(byId("heard"), view.heard, (heard) => heard && h("p", pieces("heard", { words: h("q", heard) })));
  byId("listening").hidden = !view.listening;
  byId("paused").hidden = !view.paused;
  showTime(view);
  const [focus, strip] = staged(view);
  const isNewFocus = draw(byId("stage"), focus.data, focus.build);
  const isNewLine = draw(byId("captions"), view.captions.slice(-1), ([line]) => line && words("p", line));
  if (isNewFocus) turnPagesAfresh(byId("stage"));
  if (isNewLine) turnPagesAfresh(byId("captions"));
  const changes = [
    isNewFocus,
    isNewLine,
    draw(byId("strip"), strip, drawStrip),
    drawPeople(view),
    parts.drawScores(byId("scores"), view),
  ];
  if (changes.some(Boolean)) fit();
}

/** The focus, and what goes in the strip under it. */
function staged(view) {
  const { onStage, winners, seats, layout } = view;
  const [leading, rest] = parts.splitBoard(view);
  const focus = (data, build) => ({ data, build });
  if (onStage.length) {
    const newest = onStage[onStage.length - 1];
    const cards = newest.parts.length || layout !== "pair" ? [] : leading;
    return [focus(newest, () => parts.bigResult(newest, seats)), { cards, results: onStage.slice(0, -1) }];
  }
  if (winners) return [focus([winners, view.headline], () => parts.podium(view, words)), {}];
  if (leading.length) {
    const cards = () => h(`div.board.paged.${layout === "list" ? "many" : "few"}`, leading.map(parts.card));
    return [focus(leading, cards), { cards: rest }];
  }
  const text = view.question || view.about || (layout === "lobby" ? t("scan_to_join") : view.title);
  return [focus(text, () => words("h2.question", text)), { cards: rest }];
}

const drawStrip = ({ cards = [], results = [] }) =>
  cards.length + results.length && h("ul.paged", cards.map(parts.reminder), results.map(parts.smallResult));

function drawPeople({ layout, seats, waiting_for: waiting }) {
  const inLobby = layout === "lobby";
  const listed = inLobby ? seats.map((seat) => seat.name) : waiting;
  return draw(byId("waiting"), [listed, inLobby], () =>
    listed.length && [
      !inLobby && h("p", t("waiting_for")),
      h("ul.people.paged", listed.map((name) => parts.person(name, seats))),
    ]);
}

function fit() {
  for (const panel of ["captions", "waiting", "strip"].map(byId)) panel.hidden = !page(panel);
  pageRoomily(byId("scores"));
  fitFocus(byId("stage"), () => (byId("strip").hidden = true));
}

async function showOnline(now) {
  byId("offline").hidden = now;
  const returned = now && !online;
  online = now;
  const details = returned && (await request("/invitation", pass, undefined, 2).catch(() => null));
  if (details && draw(byId("invitation"), details, parts.invitation)) fit();
}

function askForCode(problem) {
  byId("screen").hidden = byId("offline").hidden = true;
  byId("door").hidden = false;
  byId("door-note").textContent = problem?.message ?? "";
  byId("join").onsubmit = (event) => {
    event.preventDefault();
    location.search = new URLSearchParams({ code: byId("code").value.trim() });
  };
}

addEventListener("resize", fit);
if (pass.code) new Link(pass, { onView: (view) => show.follow(view), onOnline: showOnline, onRefused: askForCode });
else askForCode();
