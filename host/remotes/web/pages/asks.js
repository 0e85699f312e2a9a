// An ask as buttons. A kind with no layout of its own gets a plain one, so new games just work.

import { draw, h } from "./dom.js";
import { avatar, capital, card, shape, tint } from "./parts.js";

const SETTLE_MS = 300;
const SHORT_LABEL = 16;
const MOST_PILLS = 5;
const VOTES = { yes: "green", no: "orange", veto: "pink" };

const holdsCards = ({ kind }) => kind === "submit" || kind.endsWith("-card");

const LAYOUTS = {
  colour: (ask, view, button) =>
    h("div.choices.colours", ask.choices.map((choice) =>
      button(choice, `card.${choice.id === "blue" ? "blue" : "yellow"}`,
        h("span.label", shape(choice.id), capital(choice.id),
          ask.chosen === choice.id && h("span.picked", "✓ Your pick")),
        h("span.text", view.board.find((item) => item.id === choice.id)?.text ?? choice.label)))),

  ballot: (ask, view, button) =>
    h("div.choices", view.board.map((item, index) => {
      const votes = ask.choices.filter((choice) => choice.id.endsWith(`:${index + 1}`));
      return h("div.card.paper.candidate", { role: "group", "aria-label": item.text },
        h("p.text", h("span.number", `${index + 1} `), item.text),
        h("div.votes", votes.map((choice) => {
          const [vote] = choice.id.split(":");
          return button(choice, `big.${VOTES[vote]}`, capital(vote));
        })));
    })),

  verdict: (ask, view, button) =>
    h("div.choices.pairs", ask.choices.map((choice) =>
      button(choice, `big.tall.${VOTES[choice.id] ?? "paper"}`, choice.label))),
};

function plain(ask, view, button) {
  const usual = ask.choices.filter((choice) => choice.taught);
  const others = ask.choices.filter((choice) => !choice.taught);
  if (!usual.length || others.length < 2) return grid(ask, view, button);
  return [
    grid({ ...ask, choices: usual }, view, button),
    h("details", { "data-key": "others" }, h("summary", "Other answers"),
      grid({ ...ask, choices: others }, view, button)),
  ];
}

function grid(ask, view, button) {
  const isPerson = (choice) => view.seats.some((seat) => seat.name === choice.id);
  const short = ask.choices.every((choice) => isPerson(choice) || choice.label.length <= SHORT_LABEL);
  const tiny = ask.choices.length > 4 && ask.choices.every((choice) => choice.label.length <= 3);
  const columns = tiny ? "triples" : short && ask.choices.length > 1 ? "pairs" : "";
  return h(`div.choices.${columns}`, ask.choices.map((choice, index) => {
    if (isPerson(choice)) {
      return button(choice, "big.paper.player", avatar(choice.id, view.seats), h("bdi", choice.label));
    }
    if (holdsCards(ask)) {
      return button(choice, "card.paper", h("span.text", choice.label));
    }
    const named = ["green", "blue", "pink", "yellow"].includes(choice.id) && choice.id;
    return button(choice, `big.${named || VOTES[choice.id] || tint(index)}`, choice.label);
  }));
}

/** The one thing to do now. A vote keeps its place while it can still be changed. */
export const mainAsk = (view) => view.asks.find((ask) => !ask.optional || ask.kind === "colour");

/** A card that an ask quotes is drawn as a card, and left out of the question. */
const quotedCard = (ask, { board, hand }) =>
  ask && [...board, ...hand].find(({ text }) => text.length > SHORT_LABEL && ask.text.includes(text));

export const showsBoard = (ask, view) =>
  ["colour", "ballot"].includes(ask?.kind) || view.board.includes(quotedCard(ask, view));

function question(ask, view) {
  const quoted = quotedCard(ask, view);
  return [
    quoted && card({ label: quoted.label ?? quoted.type, text: quoted.text }),
    h("h2", { tabindex: -1, "aria-label": ask.text }, ask.text.replace(quoted?.text ?? "", "")),
  ];
}

export function drawAsks(region, view, answer) {
  if (!region.children.length) region.append(h("div.main-ask"), h("div.extras"));
  const [first, rest] = region.children;
  const main = mainAsk(view);
  const before = first.firstChild?.dataset.ask;
  const buttonFor = (ask) => (choice, style, ...content) =>
    h(`button.${style}`, {
      "data-choice": choice.id,
      "data-key": `${ask.kind} ${choice.id}`,
      "aria-pressed": ask.chosen ? ask.chosen === choice.id : undefined,
      onclick: (event) => answer(ask, choice, event.currentTarget),
    }, content);
  const choices = (ask) => (LAYOUTS[ask.kind] ?? plain)(ask, view, buttonFor(ask));
  const group = (selector, ask, ...content) =>
    h(selector, { "data-ask": ask.id, "data-kind": ask.kind, "data-key": ask.kind }, content);

  draw(first, main ?? null, () =>
    main && group(`section.ask.${main.optional ? "optional" : "required"}`, main,
      question(main, view), choices(main)));
  const extras = view.asks.filter((ask) => ask !== main);
  draw(rest, extras.sort((a, b) => holdsCards(b) - holdsCards(a)), () =>
    extras.map((ask) => {
      if (holdsCards(ask) || ask.choices.length > MOST_PILLS) {
        return group("details.ask", ask, h("summary", ask.text), choices(ask));
      }
      return group("div.ask.aside", ask, h("p", ask.text),
        ask.choices.map((choice) => buttonFor(ask)(choice, "pill", choice.label)));
    }));

  const isNew = Boolean(main) && main.id !== before && !main.optional;
  if (isNew) settle(first.firstChild);
  return isNew;
}

/** A double tap, or one meant for the last screen, must not answer the next question. */
function settle(ask) {
  ask.classList.add("settling");
  setTimeout(() => ask.classList.remove("settling"), SETTLE_MS);
}
