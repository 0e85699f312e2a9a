// Nobody scrolls a TV, and nobody reads small type from a sofa. What doesn't fit is paged.

const PAGE_MS = 6000;
const FOCUS_SIZES = [3.6, 3.2, 2.8, 2.4, 2.01]; // In rem, which is 28 px on a 1080-line screen.
const LAST_RESORTS = [1.7, 1.4, 1.01]; // For one card that is far too long to say.

const overflows = (panel) => panel.scrollHeight > panel.clientHeight + 1;
const isTooWide = (text) => text.scrollWidth > text.clientWidth + 1;
const pagesOf = new Map();
const turners = new Map(); // Each panel turns by itself, so a new card never sends the scores back to the top.

const items = (panel) => [...(panel.querySelector(".paged")?.children ?? [])];

function showOnly(panel, shown) {
  for (const item of items(panel)) item.hidden = !shown.includes(item);
}

function unpage(panel) {
  pagesOf.delete(panel);
  panel.hidden = false;
  delete panel.dataset.page;
  showOnly(panel, items(panel));
}

/** Splits the panel's `.paged` list into pages. False if one item is too big even alone. */
export function page(panel) {
  unpage(panel);
  if (!overflows(panel)) return true;
  const pages = [[]];
  panel.dataset.page = "1 / 1";
  for (const item of items(panel)) {
    const last = pages[pages.length - 1];
    showOnly(panel, [...last, item]);
    if (!overflows(panel)) {
      last.push(item);
      continue;
    }
    showOnly(panel, [item]);
    if (overflows(panel)) return false;
    pages.push([item]);
  }
  pagesOf.set(panel, pages);
  if (!turners.has(panel)) turnPagesAfresh(panel);
  showPage(panel);
  return pages[0].length > 0;
}

function showPage(panel) {
  const pages = pagesOf.get(panel);
  if (!pages) return;
  const number = turners.get(panel).turns % pages.length;
  showOnly(panel, pages[number]);
  panel.dataset.page = `${number + 1} / ${pages.length}`;
}

/** Starts the panel at its first page, and gives that page its full time. */
export function turnPagesAfresh(panel) {
  clearInterval(turners.get(panel)?.timer);
  const turner = { turns: 0 };
  turner.timer = setInterval(() => {
    turner.turns += 1;
    showPage(panel);
  }, PAGE_MS);
  turners.set(panel, turner);
}

/** In larger type if it all fits, and in closer rows before it is paged. */
export function pageRoomily(panel) {
  unpage(panel);
  panel.classList.remove("close");
  panel.classList.add("roomy");
  const isCramped = overflows(panel) || [...panel.querySelectorAll("bdi")].some(isTooWide);
  panel.classList.toggle("roomy", !isCramped);
  panel.classList.toggle("close", overflows(panel));
  return page(panel);
}

/** The largest type that fits. Then the side strips make room, and only then is the focus paged. */
export function fitFocus(stage, makeRoom) {
  const fitsAt = (sizes, fits) => sizes.some((size) => {
    stage.style.setProperty("--focus", `${size}rem`);
    return fits();
  });
  unpage(stage);
  stage.classList.remove("tight");
  const isWhole = () => !overflows(stage) && ![...stage.querySelectorAll(".text, .outcome, h2")].some(isTooWide);
  if (fitsAt(FOCUS_SIZES, isWhole)) return;
  makeRoom();
  if (fitsAt(FOCUS_SIZES, isWhole)) return;
  stage.classList.add("tight");
  fitsAt(FOCUS_SIZES.slice(-2), () => !overflows(stage))
    || fitsAt([...FOCUS_SIZES.slice(-1), ...LAST_RESORTS], () => page(stage));
}
