// What a seat sends to the host: asked about first if it ends something, and never sent twice.

import { byId, h, toast } from "./dom.js";
import { request } from "./link.js";
import { memory } from "./seat.js";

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
export function confirmed(question, yes) {
  const dialog = byId("confirm");
  const button = (style, label, value) =>
    h(`button.big.${style}`, { onclick: () => dialog.close(value) }, label);
  dialog.replaceChildren(
    h("h2", { id: "confirm-title" }, question), button("paper", "No, go back", ""), button("pink", yes, "yes"));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((decided) => (dialog.onclose = () => decided(dialog.returnValue === "yes")));
}

export const control = (name, moment) => send("/controls", { control: name, moment });

export async function answer(ask, choice, button) {
  if (choice.confirm && !(await confirmed(`${choice.label}? That’s for everyone.`, `Yes, ${choice.label.toLowerCase()}`))) {
    return null;
  }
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
      if (!ask) throw new Error("Too late to change it: the votes are in.");
    }
  }
}
