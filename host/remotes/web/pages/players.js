// Who is here: putting a name right, sitting out, and the first seat's tools.

import { askGroup, choiceButton } from "./asks.js";
import { byId, draw, h } from "./dom.js";
import { avatar } from "./parts.js";
import { answer, confirmed, send } from "./sending.js";
import { t } from "./text.js";

export function drawPlayers(view) {
  const { seats, you, first_seat: firstSeat } = view;
  const [sayName, sitOut] = ["rename", "sit-out"].map((kind) => view.standing.find((ask) => ask.kind === kind));
  const byVoice = view.microphone && sayName;
  draw(byId("players"), [seats, you, firstSeat, byVoice], () => [
    h("ul.rows", seats.map((seat) =>
      h("li", avatar(seat.name, seats),
        h("span.grow", h("bdi", seat.name), !seat.claimed && h("small", t("no_phone"))),
        h("span.pills", tools(seat, view, byVoice))))),
    you !== firstSeat && h("small", t("first_seat_can", { name: firstSeat })),
  ]);
  draw(byId("sit-out"), sitOut ?? null, () =>
    sitOut && askGroup("div.pills", sitOut, sitOut.choices.map((choice) => choiceButton(sitOut, choice, "pill"))));
}

function tools({ name, claimed }, { you, first_seat: firstSeat }, byVoice) {
  const tool = (label, onclick) =>
    h("button.pill", { "aria-label": t("tool_for", { tool: label, name }), "data-key": `${label} ${name}`, onclick }, label);
  const grave = (key, path) => tool(t(key), async () => (await confirmed(key, { name })) && send(path, { name }));
  const isInCharge = you === firstSeat && name !== you;
  return [
    (name === you || !claimed || isInCharge) && tool(t("rename"), () => rename(name, byVoice)),
    isInCharge && claimed && grave("seat_free", "/seats/free"),
    isInCharge && grave("seat_remove", "/seats/remove"),
  ];
}

function rename(name, byVoice) {
  const [dialog, field, say] = ["rename", "new-name", "say-name"].map(byId);
  const choice = byVoice && byVoice.choices.find(({ id }) => id === name);
  const finish = () => [dialog, byId("menu")].forEach((each) => each.close());
  field.value = name;
  say.hidden = !choice;
  say.onclick = async () => (await answer(byVoice, choice, say)) && finish();
  dialog.querySelector("form").onsubmit = async (event) => {
    event.preventDefault();
    if (await send("/seats/rename", { name, new_name: field.value })) finish();
  };
  dialog.showModal();
}
