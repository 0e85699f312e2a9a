// Getting a seat, and getting it back without typing.

import { byId, draw, h } from "./dom.js";
import { request } from "./link.js";
import { avatar } from "./parts.js";
import { pieces, t } from "./text.js";

const STORE = "party-host";
const LOOK_MS = 2000;

/** The name, the room code and the token. A private tab may refuse to keep them. */
export const memory = recall();

function recall() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) ?? {};
  } catch {
    return {};
  }
}

export function remember(changes) {
  Object.assign(memory, changes);
  try {
    localStorage.setItem(STORE, JSON.stringify(memory));
  } catch {
    // The seat is then remembered only until the next reload.
  }
}

async function claim(name, code) {
  // If the reply is lost, the same key gets the same seat back instead of "seat taken".
  if (!memory.retryKey) remember({ retryKey: crypto.getRandomValues(new Uint32Array(8)).join("-") });
  const seat = await request("/seats", {}, { name, code, retry_key: memory.retryKey }, 2);
  remember({ ...seat, code, retryKey: null });
}

/** After a void token: walk back in if a new party has begun, but never after being shown out. */
export async function rejoin(problem) {
  // Scanning the QR code again opens a second tab, which may have rejoined already.
  const stored = recall();
  if (stored.token && stored.token !== memory.token) {
    remember(stored);
    return true;
  }
  const { name, code } = memory;
  remember({ token: null });
  if (problem.code === "dismissed") return false;
  try {
    const { game, step, seats } = await request("/state", { code }, undefined, 2);
    // A seat that went while this page watched was given up aloud, unless a saved party was dropped.
    const hasLeft = problem.endedOn?.asks.every((ask) => ask.kind !== "resume");
    // The host sleeps after goodnight, and taking a seat would wake it.
    if (game === "lobby" && step === "start") await goodbye(name);
    else if (hasLeft || (game !== "lobby" && !seats.some((seat) => seat.name === name))) return false;
    await claim(name, code);
    return true;
  } catch {
    return false;
  }
}

/** Resolves if the guest asks to play again. */
function goodbye(name) {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  byId("table").hidden = true;
  return new Promise((again) => {
    const onclick = () => again(screen.remove());
    const screen = h("main.door", { id: "goodbye" },
      h("h1", { tabindex: -1 }, pieces("goodnight", { name: h("bdi", name) })),
      h("p", t("thanks_for_playing")),
      h("button.big.paper", { onclick }, t("another_party")));
    byId("door").before(screen);
    screen.querySelector("h1").focus();
  });
}

/** Shows the way in, and resolves once this phone has a seat. */
export function join(note = "") {
  const [door, form, name, code] = ["door", "join", "name", "code"].map(byId);
  name.value = memory.name ?? "";
  code.value = memory.code ?? "";
  byId("door-note").textContent = note;
  door.hidden = false;
  return new Promise((seated) => {
    let isClaiming = false;
    const take = async (wanted) => {
      if (isClaiming) return;
      isClaiming = true;
      try {
        await claim(wanted, code.value.trim());
        door.hidden = true;
        seated();
      } catch (problem) {
        byId("door-note").textContent = problem.message;
        if (problem.code === "wrong_code") byId("code-field").hidden = false;
      }
      isClaiming = false;
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      take(name.value.trim());
    };
    code.onchange = () => offerFreeSeats(take);
    offerFreeSeats(take);
  });
}

let nextLook;

/** Keeps looking while the way in is open, since a seat may be freed. A wrong code isn't retried. */
async function offerFreeSeats(take) {
  const code = byId("code").value.trim();
  if (!code || byId("door").hidden) return;
  const reply = await request("/state", { code }).catch((problem) => problem);
  const seats = reply.seats ?? [];
  if (reply.status || code === memory.code) byId("code-field").hidden = Boolean(reply.seats);
  clearTimeout(nextLook);
  if (!reply.status) nextLook = setTimeout(() => code === byId("code").value.trim() && offerFreeSeats(take), LOOK_MS);
  draw(byId("free-seats"), seats.filter((seat) => !seat.claimed), (free) =>
    free.length && [
      h("h2", t("which_seat")),
      h("div.choices.pairs", free.map(({ name }) =>
        h("button.big.paper.player", { type: "button", "data-key": `seat ${name}`, onclick: () => take(name) },
          avatar(name, seats), h("bdi", name)))),
      h("p.or", t("or_new_seat")),
    ]);
}
