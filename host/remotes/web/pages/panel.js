// The owner's panel, on the first seat's phone: sound, the doctor's findings, and decks.

import { kindOptions } from "./cards.js";
import { byId, draw, h, toast } from "./dom.js";
import { request } from "./link.js";
import { capital, kindLabel } from "./parts.js";
import { memory } from "./seat.js";
import { answer, confirmed, send } from "./sending.js";
import { hasText, pieces, t } from "./text.js";

const LEVEL_MS = 400;
const PATIENCE_MS = 900_000;
const MARKS = { ok: "✓", warn: "!", fail: "✗" };

let cardKinds = [];

const findingLabel = (name) => (hasText(`finding_${name}`) ? t(`finding_${name}`) : capital(name));

/** A Piper voice's file is named like en_US-john-medium. */
const voiceLabel = (voice) => (voice === "pyttsx3" ? t("plain_voice") : capital((voice.split("-")[1] ?? voice).replaceAll("_", " ")));

export function setUpPanel() {
  byId("open-panel").onclick = open;
  for (const name of ["volume", "speed"]) {
    byId(name).oninput = () => (byId(`${name}-value`).textContent = byId(name).value);
    byId(name).onchange = () => send("/panel/sound", { [name]: Number(byId(name).value) });
  }
  byId("voice").onchange = () => send("/panel/sound", { voice: byId("voice").value });
  byId("get-report").onclick = downloadReport;
  byId("check-again").onclick = check;
  byId("deck-file").onchange = upload;
}

export function drawPanel({ you, first_seat: firstSeat, card_kinds: kinds, standing }) {
  cardKinds = kinds;
  const whose = standing.find(({ kind }) => kind === "whose-cards") ?? null;
  draw(byId("whose-cards"), whose, () => whose &&
    h("div.pills", { role: "group", "aria-label": whose.text }, whose.choices.map((choice) =>
      h("button.pill", {
        "data-key": choice.id,
        "aria-pressed": whose.chosen === choice.id,
        onclick: () => answer(whose, choice),
      }, choice.label))));
  byId("open-panel").hidden = you !== firstSeat;
  draw(byId("deck-type"), kinds, () => [h("option", { value: "" }, t("deck_type_unset")), kindOptions(kinds)]);
}

async function open() {
  const levels = await send("/panel/levels");
  if (!levels) return;
  byId("speaker").hidden = levels.volume === null;
  byId("microphone").hidden = levels.microphone_dbfs === null;
  for (const name of ["volume", "speed"]) {
    byId(name).value = byId(`${name}-value`).textContent = levels[name];
  }
  byId("voices").hidden = levels.voices.length < 2;
  byId("voice").replaceChildren(...levels.voices.map((value) => h("option", { value }, voiceLabel(value))));
  byId("voice").value = levels.voice;
  byId("deck-report").replaceChildren();
  byId("panel").showModal();
  check();
  listDecks();
  if (levels.microphone_dbfs !== null) followTheLevel();
}

async function followTheLevel() {
  const levels = await request("/panel/levels", memory).catch(() => null);
  if (levels) byId("level").value = levels.microphone_dbfs;
  if (byId("panel").open) setTimeout(followTheLevel, LEVEL_MS);
}

async function check() {
  const health = await send("/panel/health", undefined, { patience: PATIENCE_MS });
  if (!health) return;
  draw(byId("findings"), health, () => health.findings.map(({ name, status, detail, cure }) =>
    h("li", h(`b.status.${status}`, { role: "img", "aria-label": t(`status_${status}`) }, MARKS[status]),
      h("span.grow", h("b", findingLabel(name)), h("small", detail), cure && h("small.cure", cure)))));
}

async function downloadReport({ target: button }) {
  Object.assign(button, { disabled: true, textContent: t("report_coming") });
  const made = await send("/panel/report", undefined, { patience: PATIENCE_MS });
  Object.assign(button, { disabled: false, textContent: t("report") });
  if (!made) return;
  const href = URL.createObjectURL(new Blob([made.text], { type: "text/plain;charset=utf-8" }));
  h("a", { href, download: t("report_file") }).click();
}

async function listDecks() {
  const listed = await request("/decks", memory, undefined, 0, PATIENCE_MS).catch(() => null);
  if (!listed) return;
  const tool = (label, deck, onclick) =>
    h("button.pill", { "aria-label": t("tool_for", { tool: label, name: deck.name }), "data-key": `${label} ${deck.id}`, onclick }, label);
  draw(byId("decks"), listed, () => listed.decks.map((deck) =>
    h("li", h("span.grow", h("bdi", deck.name), deck.drive && h("small", t("deck_on_drive", deck))),
      h("span.pills",
        tool(t("deck_preview"), deck, () => report("/decks/preview", { id: deck.id })),
        !deck.drive && tool(t("deck_remove"), deck, () => remove(deck))))));
}

async function upload({ target: picker }) {
  const [file] = picker.files;
  if (!file) return;
  const query = new URLSearchParams({ name: file.name, type: byId("deck-type").value });
  const added = await report(`/decks/upload?${query}`, file);
  if (added) toast(t(added.replaced ? "deck_replaced" : "deck_added"));
  picker.value = "";
  listDecks();
}

async function remove({ id, name }) {
  if (!(await confirmed("deck_remove", { name }))) return;
  if (await report("/decks/remove", { id })) toast(t("deck_removed"));
  listDecks();
}

/** Shows what came of it where it stays to be read, since a fault names a row to go and mend. */
async function report(path, body) {
  const region = byId("deck-report");
  region.replaceChildren(h("p", t("deck_checking")));
  byId("deck-tools").disabled = true;
  try {
    const reply = await request(path, memory, body, 0, PATIENCE_MS);
    region.replaceChildren(...(reply.deck ? [preview(reply)] : []));
    return reply;
  } catch (problem) {
    region.replaceChildren(h("p.note", problem.message));
    return null;
  } finally {
    byId("deck-tools").disabled = false;
    region.scrollIntoView({ block: "nearest" });
  }
}

function preview({ deck, counts, cards, withheld, notes, warnings, more_warnings: moreWarnings }) {
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  const unlisted = total - withheld - cards.length;
  const share = ({ type, rating, count }) =>
    t("deck_share", { count, rating: t(`rating_${rating}`), kind: kindLabel(type, cardKinds).toLowerCase() });
  return h("div.preview",
    h("h4", pieces("deck_size", { name: h("bdi", deck.name), count: total })),
    h("small", counts.map(share).join(" · ")),
    notes.map((note) => h("small", t("deck_note", { note }))),
    warnings.map((warning) => h("small.cure", t("deck_warning", { warning }))),
    moreWarnings && h("small.cure", t("deck_more_warnings", { count: moreWarnings })),
    h("ol", cards.map(({ text, spoken }) => h("li", text, spoken !== text && h("small", t("deck_said_as", { spoken }))))),
    unlisted && h("small", t("deck_more_cards", { count: unlisted })),
    withheld && h("small", t("deck_withheld", { count: withheld })));
}
