// An ask as buttons. Its layout comes from what its choices are, so a new game just works.

import { draw, h } from "./dom.js";
import { avatar, capital, card, cardFace, kindLabel, tint, toneOf } from "./parts.js";
import { answer } from "./sending.js";
import { t } from "./text.js";

const SHORT_LABEL = 16;
const LONG_QUESTION = 60;
const MOST_PILLS = 5;
const TINY_LABEL = 3;
const TONES = { yes: "green", no: "orange", veto: "pink" }; // By a choice's id.

/** The card on the table that a choice picks, by its id or by the number that it is labelled with. */
const itemFor = (choice, view) => view.board.find(({ id, label }) => [id, label].includes(choice.id));

/** Two cards in the rules' own colours, of which each guest secretly picks one. */
const isVote = (ask, view) => ask.choices.length === 2 && ask.choices.every((c) => itemFor(c, view)?.tone);

/** Choices such as "yes:3", each a vote on the card at that place on the table. */
const isBallot = (ask, view) => ask.choices.every(({ id }) => view.board[id.match(/^\w+:(\d+)$/)?.[1] - 1]);

const holdsCards = (ask, view) => ask.choices.every(({ id }) => view.hand.some((held) => held.id === id));

/** The one thing to do now. A vote keeps its place while it can still be changed. */
export const mainAsk = (view) => view.asks.find((ask) => !ask.optional || isVote(ask, view));

/** A card that an ask quotes is drawn as a card, and left out of the question. */
const quotedCard = (ask, { board, hand }) =>
  [...board, ...hand].find(({ text }) => text.length > SHORT_LABEL && ask.text.includes(text));

export const showsBoard = (ask, view) =>
  Boolean(ask) && (ask.by_host || isBallot(ask, view) || ask.choices.some((choice) => itemFor(choice, view))
    || view.board.includes(quotedCard(ask, view)));

export function choiceButton(ask, choice, style, ...content) {
  return h(`button.${style}`, {
    "data-choice": choice.id,
    "data-key": `${ask.id} ${choice.id}`,
    "aria-pressed": ask.chosen ? ask.chosen === choice.id : undefined,
    onclick: (event) => answer(ask, choice, event.currentTarget),
  }, content.length ? content : choice.label);
}

export const askGroup = (selector, ask, ...content) =>
  h(selector, { "data-ask": ask.id, "data-kind": ask.kind, "data-key": `ask ${ask.kind}` }, content);

function voteCards(ask, view, vote) {
  const picked = vote.wanted ?? ask.chosen;
  return h("div.choices.colours", ask.choices.map((choice) => {
    const item = itemFor(choice, view);
    return h(`button.card.${toneOf(item.tone)}`, {
      "data-choice": choice.id,
      "data-key": `vote ${view.round} ${choice.id} ${item.text}`,
      "data-changeable": "",
      "aria-pressed": picked ? picked === choice.id : undefined,
      onclick: () => vote.cast(view, ask, choice),
    }, cardFace(item, picked === choice.id && t("your_pick")));
  }));
}

/** A game that sets no marks may list votes in the viewer's note instead, as in "Yes on 3". */
function votesOn(item, number, { marks, note }) {
  if (marks.length) return marks.filter((mark) => mark.item === item.id).map((mark) => mark.text);
  const listed = note.match(/\p{Lu}\p{L}+ \p{L}+ \d+/gu) ?? [];
  return listed.filter((vote) => vote.endsWith(` ${number}`)).map((vote) => vote.split(" ")[0]);
}

export function candidates(view, ask) {
  return h(`div.choices.${ask ? "" : "watched"}`, view.board.map((item, index) => {
    const offered = ask?.choices.filter((choice) => choice.id.endsWith(`:${index + 1}`)) ?? [];
    const cast = votesOn(item, index + 1, view);
    return h("div.card.paper.candidate", { role: "group", "aria-label": item.text },
      cardFace(item, cast.length && `✓ ${cast.join(t("names_comma"))}`),
      offered.length && h("div.votes", offered.map((choice) => {
        const [vote] = choice.id.split(":");
        return choiceButton(ask, choice, `big.${TONES[vote] ?? "violet"}`, choice.short || capital(vote));
      })));
  }));
}

function choices(ask, view) {
  if (isBallot(ask, view)) return candidates(view, ask);
  const onTable = ask.choices.filter((choice) => itemFor(choice, view));
  const usual = ask.choices.filter((choice) => choice.taught);
  const leading = onTable.length ? onTable : usual;
  const others = ask.choices.filter((choice) => !leading.includes(choice));
  if (!leading.length || (!onTable.length && others.length < 2)) return grid(ask, ask.choices, view);
  return [
    grid(ask, leading, view),
    others.length > 2
      ? h("details", { "data-key": "others" },
        h("summary", { "data-key": "other answers" }, t("other_answers")), grid(ask, others, view))
      : others.length && h("div.pills", others.map((choice) => choiceButton(ask, choice, "pill"))),
  ];
}

function grid(ask, offered, view) {
  const personIn = ({ id, label }) => view.seats.find(({ name }) => name === id || name === label)?.name;
  const isCard = (choice) => itemFor(choice, view) || holdsCards(ask, view);
  const isShort = (choice) => personIn(choice) || (choice.label.length <= SHORT_LABEL && !isCard(choice));
  offered = [...offered].sort((a, b) => a.confirm - b.confirm); // What ends something comes last.
  const tiny = offered.filter((choice) => choice.label.length <= TINY_LABEL).length > 4;
  const columns = tiny ? "triples" : offered.length > 1 && offered.every(isShort) ? "pairs" : "";
  return h(`div.choices.${columns}`, offered.map((choice, index) => {
    if (isCard(choice)) {
      const item = itemFor(choice, view) ?? { text: choice.label };
      return choiceButton(ask, choice, `card.${toneOf(item.tone)}`, cardFace(item));
    }
    if (personIn(choice)) {
      return choiceButton(ask, choice, "big.paper.player", avatar(personIn(choice), view.seats), h("bdi", choice.label));
    }
    const tone = choice.confirm ? "plain" : toneOf(choice.id, TONES[choice.id] ?? tint(index));
    return choiceButton(ask, choice, `big.${tone}.${tiny && choice.label.length > TINY_LABEL ? "wide" : ""}`);
  }));
}

function question(ask, view) {
  const quoted = quotedCard(ask, view);
  const words = quoted ? ask.text.replace(quoted.text, "").replace(/^[.\s]+|\s\.$/g, "") : ask.text;
  const [, lead, detail] = (words.length > LONG_QUESTION && words.match(/^(.+?[.?!]) (.+)$/)) || [, words];
  return [
    quoted && card({ ...quoted, label: quoted.label ?? kindLabel(quoted.type, view.card_kinds) }),
    h("h2", { tabindex: -1, "aria-label": ask.text }, lead, detail && h("small", detail)),
  ];
}

function extra(ask, view) {
  if (holdsCards(ask, view) || ask.choices.length > MOST_PILLS) {
    return askGroup("details.ask", ask,
      h("summary", { "data-key": `fold ${ask.kind}` }, ask.text), choices(ask, view));
  }
  const isSaidByItsButton = ask.choices.length === 1 && ask.choices[0].label === ask.text;
  return askGroup("div.ask.aside", ask,
    !isSaidByItsButton && h("p", ask.text), ask.choices.map((choice) => choiceButton(ask, choice, "pill")));
}

/** `offers` are the standing asks that belong on the page itself. */
export function drawAsks(region, view, vote, offers) {
  if (!region.children.length) region.append(h("fieldset.main-ask"), h("fieldset.extras"));
  const [first, rest] = region.children;
  const main = mainAsk(view);
  const { board, hand, seats, marks, note } = view;
  first.disabled = view.paused && !main?.by_host;
  rest.disabled = view.paused;
  draw(first, [main, board, hand, seats, marks, note, vote.wanted], () =>
    main && askGroup(`section.ask.${isVote(main, view) ? "vote" : ""}`, main,
      question(main, view), isVote(main, view) ? voteCards(main, view, vote) : choices(main, view)));
  const extras = main?.by_host ? [] : [...offers, ...view.asks.filter((ask) => ask !== main)];
  extras.sort((a, b) => holdsCards(b, view) - holdsCards(a, view));
  draw(rest, [extras, hand], () => extras.map((ask) => extra(ask, view)));
}
