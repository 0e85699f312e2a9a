// Standing asks: what the table may change at any time, such as partners, the rating or the length.

import { askGroup, choiceButton } from "./asks.js";
import { draw, h } from "./dom.js";
import { t } from "./text.js";

// These are about people, and the list of players offers them.
const ELSEWHERE = ["rename", "sit-out"];

const isOffer = (ask, view) => ask.who.length < view.seats.length && ask.choices.length === 1;
const listed = (view) => view.standing.filter((ask) => !ELSEWHERE.includes(ask.kind));

/** One button for this seat alone, such as taking a card back. It must be in plain sight. */
export const offers = (view) => (view.holding ? [] : listed(view).filter((ask) => isOffer(ask, view)));

export function drawSettings(region, view, { inPlainSight }) {
  const asks = listed(view).filter((ask) => !isOffer(ask, view));
  asks.sort((a, b) => a.who.length - b.who.length); // A guest's own come first.
  draw(region, [asks, inPlainSight], () =>
    asks.length && [inPlainSight && h("h2.kicker", t("tonight")), asks.map(setting)]);
}

function setting(ask) {
  const pills = h("div.pills", ask.choices.map((choice) => choiceButton(ask, choice, "pill")));
  const now = ask.choices.find((choice) => choice.id === ask.chosen);
  return askGroup("details.setting", ask,
    h("summary", { "data-key": `setting ${ask.kind}` }, ask.text, now && h("b", h("bdi", now.label))), pills);
}
