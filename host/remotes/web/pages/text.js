// The pages' words. They are all in the host's pages/lines.toml, which arrives with the page.

const LINES = JSON.parse(document.body.dataset.lines);
const GAP = /\{([^}]+)\}/;

export const hasText = (key) => key in LINES;

/** A gap is "name", or "count:# card|# cards" with the words for one and for any other number. */
function filling(gap, words) {
  const [name, forms] = gap.split(":");
  if (!forms) return words[name];
  const digits = String(words[name]).replace(/\B(?=(\d{3})+$)/g, LINES.thousands);
  return forms.split("|")[words[name] === 1 ? 0 : 1].replace("#", digits);
}

/** A line as a list of pieces, so that an element can fill a gap. */
export const pieces = (key, words) =>
  LINES[key].split(GAP).map((piece, index) => (index % 2 ? filling(piece, words) : piece));

/** A line as a string. */
export const t = (key, words) => pieces(key, words).join("");

export const names = (list) =>
  list.length > 1
    ? t("names_and", { others: list.slice(0, -1).join(t("names_comma")), last: list[list.length - 1] })
    : list.join("");
