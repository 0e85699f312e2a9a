// The pieces that the phone and the scoreboard both draw.

import { draw, h } from "./dom.js";
import { names, pieces, t } from "./text.js";

const TINTS = ["pink", "green", "orange", "violet", "blue", "yellow"];
const SHORT_VERDICT = 40;
const SHAPES = { blue: "circle", yellow: "triangle" };

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

export const kindLabel = (type, kinds) => kinds.find(({ name }) => name === type)?.label ?? capital(type);

export const tint = (index) => TINTS[index % TINTS.length];

export const toneOf = (word, otherwise = "paper") => (TINTS.includes(word) ? word : otherwise);

const shape = (tone) => SHAPES[tone] && h(`span.shape.${SHAPES[tone]}`, { "aria-hidden": true });

/** A TV or a bare Linux box may have no emoji font. It would draw the same empty box for everyone. */
const hasEmoji = (() => {
  const pen = document.createElement("canvas").getContext("2d");
  pen.fillText("🐯", 0, 10);
  return pen.getImageData(0, 0, 12, 12).data.some((level, index) => level && index % 4 === 0); // Any red.
})();

export function avatar(name, seats) {
  const place = Math.max(0, seats.findIndex((seat) => seat.name === name));
  const face = (hasEmoji && seats[place]?.face) || [...name][0];
  return h(`span.avatar.${tint(place)}`, { "aria-hidden": true }, face);
}

const faces = (who, seats) => h("span.faces", who.map((name) => avatar(name, seats)));

export const person = (name, seats) => h("li.person", avatar(name, seats), h("bdi", name));

export const heading = ({ title, round, layout }) =>
  round && !["lobby", "winner"].includes(layout) ? t("round_heading", { title, round }) : title;

export const cardFace = ({ label, text, tone, note }, mark) => [
  (label || mark) && h("span.label", shape(tone), label, mark && h("span.picked", mark)),
  h("span.text", text),
  note && h("span.by", note),
];

export const card = (item) => h(`div.card.${toneOf(item.tone)}`, cardFace(item));

export const reminder = ({ label, text, tone }) =>
  h(`li.reminder.${toneOf(tone, "pink")}`, label && h("b", label), text);

/** The cards that lead, and those that are only a reminder. */
export function splitBoard({ board, layout }) {
  const leading = { card: 1, pair: 2, list: board.length }[layout] ?? 0;
  return layout === "winner" ? [[], []] : [board.slice(0, leading), board.slice(leading)];
}

const verdict = ({ headline, winners }) =>
  headline || (winners.length ? t("winners", { names: names(winners), count: winners.length }) : t("game_over"));

/** `write` makes the heading, from a selector and its text. */
export function podium(view, write = h) {
  const text = verdict(view);
  return h("div.podium", faces(view.winners, view.seats), write(text.length > SHORT_VERDICT ? "h2.lengthy" : "h2", text));
}

export function invitation({ address, code, qr }) {
  return h("div.invitation",
    h("img", { src: qr, alt: t("qr_code") }),
    h("p", pieces("scan_or_open", { address: h("b", address), code: h("b.code", code) })));
}

function gain(points) {
  const [style, sign] = points > 0 ? ["won", "+"] : points < 0 ? ["lost", "−"] : ["", ""];
  return h(`b.gain.${style}`, `${sign}${Math.abs(points)}`);
}

/** The result that is being told: whose it is, what it was worth, and each one's share in it. */
export function bigResult({ who, text, points, label, parts }, seats) {
  return h(`div.result.${parts.length ? "shared" : ""}`,
    label && h("p.happened", label),
    parts.length && h("div.parts", parts.map((part) => card({ ...part, label: h("bdi", part.name) }))),
    h("p.outcome", text),
    h(`p.earned.${who.length > 3 ? "crowd" : ""}`, faces(who, seats), h("bdi", names(who)), gain(points)));
}

export function smallResult({ who, text, points, label, parts }, { inFull } = {}) {
  const share = ({ name, text, tone }) =>
    h(`span.share.${toneOf(tone)}`, shape(tone), h("span", pieces("labelled", { label: h("bdi", name), text })));
  const outcome = capital(text || " ");
  return h("li.told",
    h("span.grow", h("b", h("bdi", names(who))), h("span.line", label ? t("labelled", { label, text: outcome }) : outcome),
      inFull && parts.map(share)),
    gain(points));
}

const lastPoints = new Map();

export function drawScores(region, { scores, seats, you, layout }) {
  const ranked = layout === "lobby" ? [] : [...scores].sort((a, b) => b.points - a.points);
  const best = Math.max(1, ranked[0]?.points ?? 0);
  const isRace = ranked.length > 2 && ranked[0].points > ranked[ranked.length - 1].points;
  const row = ({ who, points }) => {
    const moved = (lastPoints.get(names(who)) ?? points) !== points;
    lastPoints.set(names(who), points);
    return h(`li.${who.includes(you) ? "mine" : ""}.${moved ? "moved" : ""}`,
      isRace && h("b.rank", String(1 + ranked.findIndex((score) => score.points === points))),
      faces(who, seats),
      h("span.who", h("bdi", names(who)),
        h("progress", { value: Math.max(0, points), max: best, "aria-hidden": true })),
      h("b.points", String(points)));
  };
  return draw(region, [ranked, you], () =>
    ranked.length && [h("h2.kicker", t("scores")), h("ol.scores.paged", ranked.map(row))]);
}

/** The host sends the time with each view, and the page counts down in between. */
export function clock(element) {
  let timer;
  return ({ seconds_left: seconds, clock_running: running, holding, selfPaced }) => {
    clearInterval(timer);
    element.hidden = seconds === null || Boolean(holding && (selfPaced || !running));
    if (element.hidden) return;
    const since = performance.now();
    const tick = () => {
      const left = Math.max(0, Math.ceil(seconds - (running ? performance.now() - since : 0) / 1000));
      draw(element, left, () => `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
      element.classList.toggle("soon", running && left <= 10);
      element.classList.toggle("stopped", !running);
    };
    tick();
    if (running) timer = setInterval(tick, 250);
  };
}
