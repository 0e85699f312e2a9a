// A guest's own cards: adding one, and when it will be dealt.

import { byId, draw, h, toast } from "./dom.js";
import { kindLabel } from "./parts.js";
import { confirmed, send } from "./sending.js";
import { t } from "./text.js";

const RATINGS = ["green", "blue", "pink"];

let awaited = null; // The cards from before one was sent, until a view has the new one.
const mark = ({ card, keep }) => `${card.id} ${keep}`; // Keeping tonight's card counts as adding it.

export function setUpCardForm() {
  const form = byId("new-card");
  const { type, text, rating, keep } = form.elements;
  form.onsubmit = async (event) => {
    event.preventDefault();
    const card = { type: type.value, text: text.value, rating: rating.value, keep: Boolean(keep.value) };
    awaited = new Set([...byId("guest-cards").querySelectorAll("li")].map((row) => row.dataset.mark));
    if (await send("/cards", card)) text.value = "";
  };
}

export const kindOptions = (kinds) =>
  kinds.map(({ name, label, game }) => h("option", { value: name }, t("kind_in_game", { kind: label, game })));

export function drawCards({ guest_cards: guestCards, card_kinds: kinds, max_rating: limit, you }) {
  const form = byId("new-card");
  draw(form.elements.type, kinds, kindOptions);
  for (const option of form.elements.rating) {
    option.parentElement.hidden = RATINGS.indexOf(option.value) > RATINGS.indexOf(limit);
  }
  draw(byId("guest-cards"), guestCards, () =>
    h("ul.rows", guestCards.map((guest) => row(guest, kinds))));
  const added = awaited && guestCards.find((guest) => guest.by === you && !awaited.has(mark(guest)));
  if (added) {
    awaited = null;
    toast(t("card_added", { when: whenDealt(added, kinds) }));
  }
}

function whenDealt({ card, dealt, ahead }, kinds) {
  const game = kinds.find(({ name }) => name === card.type)?.game ?? t("unknown_game");
  return t(`dealt_${dealt}`, { count: ahead, game, rating: t(`rating_${card.rating}`) });
}

function row(guest, kinds) {
  const { card, by, keep } = guest;
  const about = [kindLabel(card.type, kinds), t(`rating_${card.rating}`), t(keep ? "stays_for_keeps" : "stays_tonight"), by];
  const text = card.text || t("card_hidden");
  const tool = (label, onclick) =>
    h("button.pill", { "aria-label": t("tool_for_card", { tool: label, text }), "data-key": `${label} ${card.id}`, onclick }, label);
  return h("li", { "data-card": card.id, "data-mark": mark(guest) },
    h("span.grow", text, h("small", about.filter(Boolean).join(" · ")), h("small", whenDealt(guest, kinds))),
    h("span.stack",
      !keep && card.text && tool(t("card_keep"), () => send("/cards", { type: card.type, text, rating: card.rating, keep: true })),
      tool(t("card_remove"), () => remove(card, keep))));
}

async function remove({ id }, kept) {
  if (!kept || (await confirmed("card_remove"))) send("/cards/remove", { id });
}
