// A tap never lands on something that has just appeared under the finger.
//
// After every change to the page, each control is compared with where it was. One that is new, or
// has moved, or has just been tapped, ignores taps for a moment. A control keeps its identity
// through a redraw by its `data-key`, so that key must change whenever its meaning does.

const CONTROLS = "button, summary, select, input[type=range], input[type=file]";
const SETTLE_MS = 600;
const SECOND_THOUGHT_MS = 1300; // How long after an answer a guest may still be correcting it.
const LEAST_MOVE = 1 / 3; // Of the control's own size.

let places = new Map();
let lastAnswer = -Infinity;
let timer;
const deafUntil = new Map();

const identity = (control) => control.dataset.key ?? control;

function isFolded(control) {
  const fold = (control.matches("summary") ? control.parentElement.parentElement : control);
  return Boolean(fold.closest("details:not([open])"));
}

function reachable() {
  const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  return [...top.querySelectorAll(CONTROLS)].filter((control) =>
    control.getClientRects().length && !control.matches(":disabled") && !isFolded(control));
}

const measure = (controls) =>
  new Map(controls.map((control) => [identity(control), control.getBoundingClientRect()]));

function hasMoved(was, now) {
  const across = Math.abs(was.left + was.right - now.left - now.right) / 2;
  const down = Math.abs(was.top + was.bottom - now.top - now.bottom) / 2;
  return across > now.width * LEAST_MOVE || down > now.height * LEAST_MOVE;
}

function survey() {
  const [controls, before, now] = [reachable(), places, performance.now()];
  places = measure(controls);
  for (const control of controls) {
    const key = identity(control);
    if (before.has(key) && !hasMoved(before.get(key), places.get(key))) continue;
    const afterAnswer = control.dataset.choice ? lastAnswer + SECOND_THOUGHT_MS : 0;
    deafUntil.set(key, Math.max(now + SETTLE_MS, afterAnswer));
  }
  mark();
}

function mark() {
  const now = performance.now();
  deafUntil.forEach((until, key) => until <= now && deafUntil.delete(key));
  for (const control of document.querySelectorAll(CONTROLS)) {
    control.classList.toggle("settling", deafUntil.has(identity(control)));
  }
  clearTimeout(timer);
  if (deafUntil.size) timer = setTimeout(mark, Math.min(...deafUntil.values()) - now);
}

function screenTap(event) {
  const control = event.target.closest("button, summary");
  if (!control) return;
  // A key press has no place on the screen, so nothing can have slid under it.
  if (event.detail && control.classList.contains("settling")) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  if (control.dataset.choice) lastAnswer = performance.now();
  if (!("changeable" in control.dataset)) {
    deafUntil.set(identity(control), performance.now() + SETTLE_MS);
    mark();
  }
}

export function guardTaps() {
  const changes = { subtree: true, childList: true, attributeFilter: ["open", "hidden", "disabled"] };
  new MutationObserver(survey).observe(document.body, changes);
  document.addEventListener("click", screenTap, true);
  // The guest's own scrolling surprises nobody.
  document.addEventListener("scroll", () => (places = measure(reachable())), true);
}
