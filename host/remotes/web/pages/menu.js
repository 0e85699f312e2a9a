// The sheet behind "More": controls, guests' cards, the players and the invitation.

import { byId, draw, h, toast } from "./dom.js";
import { request } from "./link.js";
import { avatar, capital, invitation } from "./parts.js";
import { memory } from "./seat.js";

const CONTROLS = {
  undo: "Undo",
  next: "Next",
  "more-time": "More time",
  skip: "Skip this card",
  "never-again": "Never again",
  scores: "Say the scores",
  quieter: "Quieter",
  louder: "Louder",
  help: "Help",
  stop: "Stop the game",
};
const EXAMPLES = {
  quirk: "pretending to know a wine",
  question: "What really happened on that camping trip?",
  challenge: "Agree with everything, reluctantly.",
  action: "Say that again, as a pirate.",
  trophy: "Most likely to be late tomorrow",
};

/** Resolves to whether the host accepted it. If not, the guest is told why. */
export async function send(path, body, retries) {
  try {
    await request(path, memory, body, retries);
    return true;
  } catch (problem) {
    toast(problem.message);
    return false;
  }
}

export const control = (name) => send("/controls", { control: name });

export function setUpMenu() {
  const menu = byId("menu");
  byId("more").onclick = () => menu.showModal();
  byId("close-menu").onclick = () => menu.close();
  menu.onclick = (event) => {
    const onBackdrop = event.target === menu && event.offsetY < 0;
    if (onBackdrop) menu.close();
  };
  byId("leave").onclick = () => confirm("Give up your seat?") && control("leave");
  byId("controls").append(...Object.entries(CONTROLS).map(([name, label]) =>
    h("button.pill", { onclick: async () => (await control(name)) && menu.close() }, label)));
  byId("invite").ontoggle = async () => {
    const details = await request("/invitation", memory).catch(() => null);
    if (details) draw(byId("invitation"), details, invitation);
  };
  setUpCardForm(byId("new-card"));
}

function setUpCardForm(form) {
  const { type, text, rating, keep } = form.elements;
  type.onchange = () => (text.placeholder = EXAMPLES[type.value]);
  type.onchange();
  form.onsubmit = async (event) => {
    event.preventDefault();
    const card = { type: type.value, text: text.value, rating: rating.value, keep: !!keep.value };
    if (!(await send("/cards", card))) return;
    text.value = "";
    toast("It’s in the deck.");
  };
}

export function drawMenu({ seats, you, first_seat: firstSeat, guest_cards: guestCards }) {
  draw(byId("players"), [seats, you, firstSeat], () => [
    h("ul.rows", seats.map((seat) =>
      h("li", avatar(seat.name, seats),
        h("span.grow", h("bdi", seat.name), seat.alias !== seat.name && h("small", seat.alias)),
        you === firstSeat && seat.name !== you && seatTools(seat)))),
    you !== firstSeat && h("small", `${firstSeat} can remove a player, or free a lost phone’s seat.`),
  ]);
  draw(byId("guest-cards"), guestCards, () => h("ul.rows", guestCards.map(guestCard)));
}

function seatTools({ name, claimed }) {
  const tool = (label, path, question) =>
    h("button.pill", {
      "aria-label": `${label} ${name}`,
      onclick: () => confirm(question) && send(path, { name }),
    }, label);
  return [
    claimed && tool("Free", "/seats/free", `Let another phone take ${name}’s seat?`),
    tool("Remove", "/seats/remove", `Take ${name} out of the game?`),
  ];
}

function guestCard({ card, by, keep }) {
  const about = [capital(card.type), card.rating, keep ? "for keeps" : "for tonight", by];
  return h("li",
    h("span.grow", card.text, h("small", about.filter(Boolean).join(" · "))),
    h("button.pill", {
      "aria-label": `Remove the card: ${card.text}`,
      onclick: () => send("/cards/remove", { id: card.id }),
    }, "Remove"));
}
