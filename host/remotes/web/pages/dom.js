// Building elements. Strings only ever become text nodes, so a name or a card is never markup.

export const byId = (id) => document.getElementById(id);

/** h("p.note", {title: "…", onclick() {}}, ...children). The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => [children].flat(Infinity).filter(Boolean);
const drawnFrom = new WeakMap();

/** Redraws only when the data changed, so that a push doesn't steal a tap or the focus. */
export function draw(region, data, build) {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(region) === signature) return false;
  drawnFrom.set(region, signature);
  const keyed = (selector) => [...region.querySelectorAll(`${selector}[data-key]`)];
  const focused = keyed(":focus")[0]?.dataset.key;
  const opened = keyed("details[open]").map((details) => details.dataset.key);
  region.replaceChildren(...present(build(data)));
  for (const element of keyed("")) {
    if (opened.includes(element.dataset.key)) element.open = true;
    if (element.dataset.key === focused) element.focus({ preventScroll: true });
  }
  return true;
}

let toastTimer;

export function toast(message) {
  // An open dialog covers the page, and hides it from screen readers.
  const holder = [...document.querySelectorAll("dialog[open] .toast")].pop() ?? byId("toast");
  const clear = () => document.querySelectorAll(".toast").forEach((each) => each.replaceChildren());
  clear();
  holder.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clear, 3500);
}
