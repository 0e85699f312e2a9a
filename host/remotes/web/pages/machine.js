// The appliance's Wi-Fi and power, on the first seat's phone.

import { byId, draw, h, toast } from "./dom.js";
import { request } from "./link.js";
import { memory } from "./seat.js";
import { confirmed, send } from "./sending.js";
import { pieces, t } from "./text.js";

const PATIENCE_MS = 60_000;
const FOLLOW_MS = 3000;
const SURE = { sure: "yes" };

let following;

export function setUpMachine() {
  byId("open-machine").onclick = open;
  byId("look-again").onclick = look;
  byId("wifi").onsubmit = join;
  byId("country").onchange = ({ target: { value: country } }) =>
    country && send("/panel/wifi/country", { country }, { patience: PATIENCE_MS });
  byId("start-hotspot").onclick = async () => (await confirmed("start_hotspot")) && send("/panel/hotspot", SURE);
  byId("turn-off").onclick = async () => {
    if (!(await confirmed("turn_off"))) return;
    if (await send("/panel/turn-off", SURE)) toast(t("turning_off"));
  };
}

/** Only the appliance has this sheet. */
export async function offerMachine(isFirstSeat) {
  const levels = isFirstSeat && (await request("/panel/levels", memory).catch(() => null));
  byId("open-machine").hidden = !levels?.appliance;
}

async function open() {
  byId("machine").showModal();
  const [network] = await Promise.all([follow(), look()]);
  byId("country").value ||= network?.country ?? "";
}

async function follow() {
  clearTimeout(following);
  const network = await request("/panel/wifi", memory, undefined, 0, PATIENCE_MS).catch((problem) => {
    // A phone is cut off whenever the host changes network, and the note already says so.
    if (problem.status) byId("wifi-news").textContent = problem.message;
  });
  if (network) show(network);
  if (byId("machine").open) following = setTimeout(follow, FOLLOW_MS);
  return network;
}

function show({ mode, name, hotspot, news }) {
  byId("wifi-state").replaceChildren(...pieces(`wifi_${mode}`, { name: h("b", h("bdi", name)) }));
  if (byId("wifi-news").textContent !== news) byId("wifi-news").textContent = news;
  byId("start-hotspot").hidden = !hotspot || mode === "hotspot";
  byId("hotspot").hidden = !hotspot;
  draw(byId("hotspot-details"), hotspot, () => hotspot && pieces("hotspot_details", {
    name: h("b", hotspot.name),
    password: h("b", { id: "hotspot-password" }, hotspot.password),
  }));
}

async function look() {
  byId("networks").replaceChildren(h("small", t("looking")));
  const { networks = [], countries = {} } = (await send("/panel/wifi/nearby", undefined, { patience: PATIENCE_MS })) ?? {};
  byId("networks").replaceChildren(...networks.map(({ name }) =>
    h("button.pill", { type: "button", onclick: () => pick(name) }, h("bdi", name))));
  if (!networks.length) byId("networks").append(h("small", t("none_found")));
  if (byId("country").options.length > 1) return;
  const byName = Object.entries(countries).sort(([, a], [, b]) => a.localeCompare(b));
  byId("country").append(...byName.map(([value, name]) => h("option", { value }, name)));
}

function pick(name) {
  byId("wifi-name").value = name;
  byId("wifi-password").focus();
}

async function join(event) {
  event.preventDefault();
  const [name, password, country] = ["wifi-name", "wifi-password", "country"].map((id) => byId(id).value);
  if (!(await confirmed("join"))) return;
  if (await send("/panel/wifi/join", { name, password, country })) follow();
}
