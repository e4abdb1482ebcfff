// Where the reader is in a page, in terms that hold in every language: the editions have the same
// anchors and the same blocks between them, but not the same heights.

/** @typedef {[anchor: string, blocksBelow: number]} Block */
/**
 * @typedef {object} Place
 * @property {Block[]} open the folds and boxes
 * @property {Record<string, unknown>} figures the settings of those that were moved, by id
 * @property {Block} [block] the one that is being read
 * @property {number} [top] of that block, in px from the top of the window
 */

const PARAMETER = "place";
const BLOCKS = "section, .admonition, details, figure, .cell, div.math, p, li, tr, dt, h2, h3";
/** Only one edition has these, or they come and go, or stay in view while the text scrolls. */
const UNSTEADY = ".abstract, .preview, .preview *, figure *, .cell_output *, .live-offer *";

const blocks = () => [...document.querySelectorAll(`.bd-article :is(${BLOCKS}):not(${UNSTEADY})`)];

/** The search's and Sphinx's numbered anchors depend on the text. @param {Element} block */
const isAnchor = ({ id }) => id !== "" && !/^(stelle-|id)\d+$/.test(id);

/** @param {Element} block @param {Element[]} all @returns {Block} */
function nameOf(block, all) {
  const upToIt = all.slice(0, all.indexOf(block) + 1);
  const anchor = Math.max(upToIt.findLastIndex(isAnchor), 0);
  return [all[anchor].id, upToIt.length - 1 - anchor];
}

/** @param {Block} name @param {Element[]} all @returns {Element | undefined} */
function named([id, blocksBelow], all) {
  const anchor = all.findIndex((block) => block.id === id);
  if (anchor < 0) return undefined;
  // The other edition may have paragraphs of its own here, and then the count goes too far.
  const below = all.slice(anchor + 1, anchor + 1 + blocksBelow);
  return below.find(isAnchor) ?? below.at(-1) ?? all[anchor];
}

/** The block that begins nearest to where one reads. @param {Element[]} all */
function beingRead(all) {
  const distance = (/** @type {Element} */ block) =>
    Math.abs(block.getBoundingClientRect().top - innerHeight / 4);
  const shown = all.filter(
    (block) =>
      block.getClientRects().length &&
      !block.matches(
        "details:not([open]) *, .proof-and-picture > .cell, .proof-and-picture > .cell *",
      ),
  );
  return shown.sort((one, other) => distance(one) - distance(other)).at(0);
}

/**
 * `page` with what takes the reader to their present place in it.
 * @param {string} page @param {Place["figures"]} figures
 */
export function samePlaceIn(page, figures) {
  const all = blocks();
  const open = all.filter((block) => block.matches("details[open]"));
  /** @type {Place} */
  const place = { open: open.map((block) => nameOf(block, all)), figures };
  const address = new URL(page);
  const block = scrollY > 0 && beingRead(all);
  if (block) {
    place.block = nameOf(block, all);
    place.top = Math.round(block.getBoundingClientRect().top);
    [address.hash] = place.block;
  }
  if (block || open.length || Object.keys(figures).length)
    address.searchParams.set(PARAMETER, JSON.stringify(place));
  return address.href;
}

/** Out of the address, so that a reload or a copied link does not go back there. @returns {Place} */
function take() {
  const address = new URL(location.href);
  const text = address.searchParams.get(PARAMETER);
  if (text !== null) {
    address.searchParams.delete(PARAMETER);
    history.replaceState(null, "", address);
  }
  try {
    const { open, figures, block, top } = JSON.parse(text ?? "");
    return {
      open: open.filter(Array.isArray),
      figures: { ...figures },
      block: block && [block[0], block[1]],
      top,
    };
  } catch {
    return { open: [], figures: {} };
  }
}

/** The place that the reader has brought from the other edition. */
export const carried = take();

export function goToCarried() {
  const all = blocks();
  for (const name of carried.open) named(name, all)?.toggleAttribute("open", true);
  const block = carried.block && named(carried.block, all);
  if (block)
    scrollBy({ top: block.getBoundingClientRect().top - Number(carried.top), behavior: "instant" });
}
