// A guest's own cards: adding one, and when it will be dealt.

import { byId, draw, h, toast } from "./dom.js";
import { confirmed, send } from "./sending.js";

const RATINGS = ["green", "blue", "pink"];
const DEALT = {
  "this-game": () => "It’s among this game’s cards.",
  "next-game": () => "It will be dealt by the next game that uses it.",
  later: ({ ahead }) => `It’s in line, behind ${ahead} other${ahead === 1 ? "" : "s"} from guests.`,
  heard: () => "It has been read out, so your unheard cards come first.",
  banned: () => "The table has banned it, so it won’t be dealt.",
  "other-game": (guest, kind) => `It waits for a game of ${kind?.game ?? "another kind"}.`,
  "bolder-table": ({ card }) => `It waits until the table asks for ${card.rating} cards.`,
};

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
  kinds.map(({ name, label, game }) => h("option", { value: name }, `${label} (${game})`));

export function drawCards({ guest_cards: guestCards, card_kinds: kinds, max_rating: limit, you }) {
  const form = byId("new-card");
  const kindOf = (card) => kinds.find(({ name }) => name === card.type);
  const when = (guest) => DEALT[guest.dealt](guest, kindOf(guest.card));
  draw(form.elements.type, kinds, kindOptions);
  for (const option of form.elements.rating) {
    option.parentElement.hidden = RATINGS.indexOf(option.value) > RATINGS.indexOf(limit);
  }
  draw(byId("guest-cards"), guestCards, () =>
    h("ul.rows", guestCards.map((guest) => row(guest, kindOf(guest.card), when(guest)))));
  const added = awaited && guestCards.find((guest) => guest.by === you && !awaited.has(mark(guest)));
  if (added) {
    awaited = null;
    toast(`Added. ${when(added)}`);
  }
}

function row({ card, by, keep }, kind, when) {
  const about = [kind?.label ?? card.type, card.rating, keep ? "for keeps" : "for tonight", by];
  const text = card.text || "Hidden: too bold for this table";
  const tool = (label, onclick) =>
    h("button.pill", { "aria-label": `${label} the card: ${text}`, "data-key": `${label} ${card.id}`, onclick }, label);
  return h("li", { "data-card": card.id, "data-mark": mark({ card, keep }) },
    h("span.grow", text, h("small", about.filter(Boolean).join(" · ")), h("small", when)),
    h("span.stack",
      !keep && card.text && tool("Keep", () => send("/cards", { type: card.type, text, rating: card.rating, keep: true })),
      tool("Remove", () => remove(card, keep))));
}

async function remove({ id }, kept) {
  if (kept && !(await confirmed("Remove this card? It was kept for later evenings.", "Yes, remove"))) return;
  send("/cards/remove", { id });
}
