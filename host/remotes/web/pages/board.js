// The scoreboard: the table's public view, for a TV or a tablet.

import { byId, draw, h } from "./dom.js";
import { Link, request } from "./link.js";
import * as parts from "./parts.js";

const pass = { code: new URLSearchParams(location.search).get("code") };
const showTime = parts.clock(byId("clock"));
let online = false;

function show(view) {
  byId("screen").hidden = false;
  document.body.dataset.game = view.game;
  draw(byId("title"), parts.heading(view), (title) => h("h1", title));
  showTime(view);
  const [cards, notes] = parts.splitBoard(view);
  parts.drawBanner(byId("banner"), view);
  parts.drawCards(byId("cards"), cards);
  parts.drawNotes(byId("notes"), notes);
  parts.drawWaiting(byId("waiting"), view.waiting_for, view.seats);
  parts.drawReveals(byId("reveals"), view);
  parts.drawScores(byId("scores"), view);
  parts.drawCaptions(byId("captions"), view.captions.slice(-1));
  shrinkToFit();
}

/** Nobody scrolls a TV, so a crowded panel gets smaller type. */
function shrinkToFit() {
  for (const panel of [byId("stage"), byId("scores")]) {
    for (let percent = 100; percent >= 40; percent -= 5) {
      panel.style.fontSize = `${percent}%`;
      if (panel.scrollHeight <= panel.clientHeight + 1) break;
    }
  }
}

async function showOnline(now) {
  byId("offline").hidden = now;
  const returned = now && !online;
  online = now;
  const details = returned && (await request("/invitation", pass, undefined, 2).catch(() => null));
  if (details && draw(byId("invitation"), details, parts.invitation)) shrinkToFit();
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

addEventListener("resize", shrinkToFit);
if (pass.code) new Link(pass, { onView: show, onOnline: showOnline, onRefused: askForCode });
else askForCode();
