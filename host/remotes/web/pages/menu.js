// The dock and the sheets behind it. Each control has one meaning, whoever taps it and whenever.

import { drawCards, setUpCardForm } from "./cards.js";
import { byId, draw, h, toast } from "./dom.js";
import { request } from "./link.js";
import { offerMachine, setUpMachine } from "./machine.js";
import { drawPanel, setUpPanel } from "./panel.js";
import { invitation } from "./parts.js";
import { drawPlayers } from "./players.js";
import { memory } from "./seat.js";
import { confirmed, control, isSure, send } from "./sending.js";
import { drawSettings } from "./settings.js";
import { t } from "./text.js";

// One that `moves` the game counts only for the view that it was tapped on.
const CONTROLS = [
  { name: "next", moves: true, asksFirst: (view) => view.conversation },
  { name: "more-time" },
  { name: "skip-card", moves: true, asksFirst: (view) => view.conversation },
  { name: "never-again", moves: true, asksFirst: () => true },
  { name: "scores" },
  { name: "quieter" },
  { name: "louder" },
  { name: "help" },
  { name: "stop" }, // The host asks the table.
];

let shown;

export function setUpMenu() {
  byId("more").onclick = () => {
    byId("menu").showModal();
    offerMachine(!byId("open-panel").hidden);
  };
  byId("how").onclick = () => byId("rules").showModal();
  byId("pause").onclick = () => control("pause");
  byId("resume").onclick = () => control("resume");
  byId("repeat").onclick = () => control("repeat");
  byId("say-rules").onclick = () => control("rules");
  byId("leave").onclick = async () => (await confirmed("leave")) && control("leave");
  byId("controls").append(...CONTROLS.map((each) => h("button.pill", { onclick: () => use(each) }, t(`control_${each.name}`))));
  byId("invite").ontoggle = async () => {
    const details = await request("/invitation", memory).catch(() => null);
    if (details) draw(byId("invitation"), details, invitation);
  };
  document.querySelectorAll("dialog.sheet").forEach(setUpSheet);
  setUpCardForm();
  setUpPanel();
  setUpMachine();
}

function setUpSheet(sheet) {
  sheet.querySelector(".close").onclick = () => sheet.close();
  sheet.onclick = (event) => {
    const isOnBackdrop = event.target === sheet && event.offsetY < 0;
    if (isOnBackdrop && !sheet.querySelector(".close.settling")) sheet.close();
    // What comes of a change, such as the host's "are you sure?", is on the page behind.
    if (event.target.closest("[data-choice]")) sheet.close();
  };
}

async function use({ name, moves, asksFirst }) {
  const moment = moves ? shown.moment : undefined;
  if (asksFirst?.(shown) && !(await confirmed(`control_${name}`))) return;
  byId("menu").close();
  control(name, moment);
}

/** It names the move that was on the button, so it can't take back another. */
async function takeBack({ id, confirm }) {
  if (confirm && !(await isSure(confirm, t("undo_yes")))) return;
  byId("menu").close();
  if (await send("/controls", { control: "undo", undo: id })) toast(t("undone"));
}

function drawUndo({ undo, selfPaced }) {
  // While the page turns the results over by itself, it shows a view that has gone by.
  const disabled = undo.id && !selfPaced ? undefined : "";
  draw(byId("undo"), [undo, disabled], () =>
    h("button.pill.whole", { "data-key": `undo ${undo.id}`, disabled, onclick: () => takeBack(undo) }, h("span", undo.label)));
}

export function drawMenu(view) {
  shown = view;
  drawUndo(view);
  const inLobby = view.layout === "lobby";
  byId("pause").disabled = view.paused;
  byId("paused").hidden = !view.paused;
  byId("changes").hidden = inLobby;
  const [used, unused] = (inLobby ? ["set-up", "settings"] : ["settings", "set-up"]).map(byId);
  draw(unused, null, () => null);
  drawSettings(used, view, { inPlainSight: inLobby });
  used.disabled = view.paused;
  draw(byId("rules-text"), [view.about, view.rules], () => [
    view.rules.map((text) => h("p", text)),
    view.about && h("p.now", h("b.kicker", t("right_now")), view.about),
  ]);
  drawPlayers(view);
  drawCards(view);
  drawPanel(view);
}
