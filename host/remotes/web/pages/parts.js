// The pieces that the phone and the scoreboard both draw.

import { draw, h } from "./dom.js";

const FACES = {
  Tiger: "🐯", Penguin: "🐧", Dolphin: "🐬", Elephant: "🐘", Lobster: "🦞", Rabbit: "🐰",
  Monkey: "🐵", Leopard: "🐆", Crocodile: "🐊", Giraffe: "🦒", Octopus: "🐙", Butterfly: "🦋",
};
const TINTS = ["pink", "green", "orange", "violet", "blue", "yellow"];
const SHAPES = { blue: "circle", yellow: "triangle" };

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

export const names = (list) =>
  list.length > 1 ? `${list.slice(0, -1).join(", ")} & ${list[list.length - 1]}` : list.join("");

export const tint = (index) => TINTS[index % TINTS.length];

export const shape = (colour) =>
  SHAPES[colour] && h(`span.shape.${SHAPES[colour]}`, { "aria-hidden": true });

export function avatar(name, seats) {
  const place = Math.max(0, seats.findIndex((seat) => seat.name === name));
  const face = FACES[seats[place]?.alias] ?? [...name][0];
  return h(`span.avatar.${tint(place)}`, { "aria-hidden": true }, face);
}

export const person = (name, seats) => h("li.person", avatar(name, seats), h("bdi", name));

export const heading = ({ title, round, game }) =>
  game !== "lobby" && round ? `${title} · Round ${round}` : title;

export function card({ id, label, text }) {
  const colour = SHAPES[id] ? id : "paper";
  return h(`div.card.${colour}`, label && h("p.label", shape(id), label), h("p.text", text));
}

export function invitation({ address, code, qr }) {
  return h("div.invitation",
    h("img", { src: qr, alt: "QR code that opens the phone page" }),
    h("p", "Scan it, or open ", h("b", address), " with the code ", h("b.code", code)));
}

export function drawCaptions(region, lines) {
  draw(region, lines, () => h("div", lines.map((line) => h("p", line))));
}

export function drawBanner(region, { paused, winners, seats, game }) {
  const guests = game === "lobby" ? seats.map((seat) => seat.name) : [];
  draw(region, [paused, winners, guests], () => [
    paused && h("p.paused", "Paused"),
    winners && podium(winners, seats),
    guests.length && h("ul.people.guests", guests.map((name) => person(name, seats))),
  ]);
}

/** In a conversation the Question leads, and the rest of the board is only a reminder. */
export function splitBoard({ board, step, winners }) {
  if (winners) return [[], []];
  return step === "talk" ? [board.slice(0, 1), board.slice(1)] : [board, []];
}

export function drawCards(region, cards) {
  draw(region, cards, () =>
    cards.length && h(`div.board.${cards.length > 2 ? "many" : "few"}`, cards.map(card)));
}

export function drawNotes(region, notes) {
  draw(region, notes, () =>
    notes.length && h("ul.notes", notes.map(({ label, text }) => h("li", h("b", label), text))));
}

export function drawWaiting(region, waiting, seats) {
  draw(region, waiting, () =>
    waiting.length && h("div.waiting",
      h("p", "Waiting for"), h("ul.people", waiting.map((name) => person(name, seats)))));
}

export function drawReveals(region, { reveals, winners }) {
  draw(region, winners ? [] : reveals, (shown) =>
    shown.length && [h("h2.kicker", "Latest results"), h("ul.reveals", shown.map(reveal))]);
}

export function drawScores(region, { scores, seats, you }) {
  const ranked = [...scores].sort((a, b) => b.points - a.points);
  const best = Math.max(1, ranked[0]?.points ?? 0);
  const row = ({ who, points }) =>
    h(`li.${who.includes(you) ? "mine" : ""}`,
      h("span.faces", who.map((name) => avatar(name, seats))),
      h("span.who", h("bdi", names(who)),
        h("progress", { value: Math.max(0, points), max: best, "aria-hidden": true })),
      h("b.points", String(points)));
  draw(region, [ranked, you], () =>
    ranked.length && [h("h2.kicker", "Scores"), h("ol.scores", ranked.map(row))]);
}

function reveal({ who, text, points }) {
  return h(`li.${points > 0 ? "scored" : ""}`,
    h("span", h("b", names(who)), h("span.result", text)),
    h("b.points", points > 0 ? `+${points}` : String(points)));
}

function podium(winners, seats) {
  return h("div.podium",
    h("p.faces", winners.map((name) => avatar(name, seats))),
    h("h2", winners.length ? `${names(winners)} ${winners.length > 1 ? "win" : "wins"}!` : "Game over"));
}

/** The host sends the time with each view, and the page counts down in between. */
export function clock(element) {
  let timer;
  return ({ seconds_left: seconds, clock_running: running }) => {
    clearInterval(timer);
    element.hidden = seconds === null;
    if (seconds === null) return;
    const since = performance.now();
    const tick = () => {
      const left = Math.max(0, Math.ceil(seconds - (running ? performance.now() - since : 0) / 1000));
      element.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      element.classList.toggle("soon", running && left <= 10);
      element.classList.toggle("stopped", !running);
    };
    tick();
    if (running) timer = setInterval(tick, 250);
  };
}
