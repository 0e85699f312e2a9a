// What a seat sends to the host: asked about first if it ends something, and never sent twice.

import { byId, h, toast } from "./dom.js";
import { request } from "./link.js";
import { memory } from "./seat.js";
import { t } from "./text.js";

const RETRIES = 3;
const underWay = new Set();

/** Resolves to the reply, or to null once the guest has been told why there is none. */
export async function send(path, body, { retries, patience, about = JSON.stringify([path, body]) } = {}) {
  if (underWay.has(about)) return null; // On a slow link, a guest who sees nothing taps again.
  underWay.add(about);
  try {
    return await request(path, memory, body, retries, patience);
  } catch (problem) {
    toast(problem.message);
    return null;
  } finally {
    underWay.delete(about);
  }
}

/** Resolves to whether the guest is sure. */
export function isSure(question, yes) {
  const dialog = byId("confirm");
  const button = (style, label, value) =>
    h(`button.big.${style}`, { onclick: () => dialog.close(value) }, label);
  dialog.replaceChildren(
    h("h2", { id: "confirm-title" }, question), button("paper", t("go_back"), ""), button("pink", yes, "yes"));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((decided) => (dialog.onclose = () => decided(dialog.returnValue === "yes")));
}

/** Asks with the lines KEY_sure and KEY_yes. */
export const confirmed = (key, words) => isSure(t(`${key}_sure`, words), t(`${key}_yes`, words));

export const control = (name, moment) => send("/controls", { control: name, moment });

export async function answer(ask, choice, button) {
  const [question, yes] = [t("choice_sure", { choice: choice.label }), t("choice_yes", { choice: choice.label.toLowerCase() })];
  if (choice.confirm && !(await isSure(question, yes))) return null;
  // A standing ask stays open after its answer, so a retry might count twice.
  const retries = ask.id.startsWith("s:") ? 0 : RETRIES;
  button?.classList.add("sending");
  const reply = await send("/answers", { ask: ask.id, choice: choice.id }, { retries, about: ask.id });
  button?.classList.remove("sending");
  return reply;
}

/** A vote that can be changed. Each vote closes its ask and opens another, so they go in turn. */
export class Vote {
  constructor(changed) {
    this.changed = changed;
    this.wanted = null;
  }

  async cast(view, ask, choice) {
    const isSending = Boolean(this.wanted);
    if (!isSending && ask.chosen === choice.id) return;
    this.wanted = choice.id;
    this.changed();
    if (isSending) return;
    try {
      await this.deliver(view, ask);
    } catch (problem) {
      toast(problem.message);
    }
    this.wanted = null;
    this.changed();
  }

  async deliver({ round, board }, first) {
    for (let ask = first, sent; sent !== this.wanted; ) {
      sent = this.wanted;
      try {
        await request("/answers", memory, { ask: ask.id, choice: sent }, RETRIES);
      } catch (problem) {
        if (problem.code !== "stale_ask") throw problem;
        sent = null;
      }
      if (sent === this.wanted) return;
      const now = await request("/state", memory, undefined, RETRIES);
      const isSameDeal = JSON.stringify([now.round, now.board]) === JSON.stringify([round, board]);
      ask = isSameDeal && now.asks.find((each) => each.kind === first.kind && each.id !== ask.id);
      if (!ask) throw new Error(t("votes_are_in"));
    }
  }
}
