// An address that restores a figure's sliders and points.
import { element } from "../dom.js";
import { tr } from "../language.js";
import { onArrival, whenLaidOut } from "../page/arrival.js";

/** @import { ExplorerFigure } from "./figure.js" */

const EDITED = tr(
  "Er enthält deine Änderungen am Code nicht: Wer ihn öffnet, sieht das Bild zum Code des Buchs.",
);

/** Any other figure, such as a verdict's, is not there for someone who opens the page. */
const BUILT = new Set([...document.querySelectorAll("figure.explorer[id]")].map(({ id }) => id));

/** @param {ExplorerFigure} figure */
export const hasLink = (figure) => BUILT.has(figure.element.id);

/**
 * Values go by their text, so that a link survives a slider's gaining more of them.
 * @param {ExplorerFigure} figure
 */
function address(figure) {
  const { id } = figure.element;
  const { position, places } = figure.request;
  const query = new URLSearchParams({ bild: id });
  figure.controls.forEach(({ name, texts }, k) => {
    const place = places[name]?.map((value) => value.toPrecision(6)).join("_");
    query.set(name, place ?? texts[position[k]]);
  });
  return new URL(`?${query}#${id}`, location.href).href;
}

/**
 * Whether the reader's code may have gone into the picture.
 * @param {ExplorerFigure} figure
 */
function isEdited(figure) {
  const editedAbove = [...document.querySelectorAll(".live-edited")].some(
    (cell) => cell.compareDocumentPosition(figure.element) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return editedAbove || Boolean(figure.source && figure.element.closest(".live-stale"));
}

/** @param {ExplorerFigure} figure */
export async function copyLink(figure) {
  const link = element("a", { href: address(figure) }, tr("Link zu dieser Stellung"));
  figure.status.replaceChildren(link, isEdited(figure) ? `. ${EDITED}` : "");
  try {
    await navigator.clipboard.writeText(link.href);
    link.after(" ", tr("(kopiert)"));
  } catch {
    // Plain http has no clipboard, and a reader may refuse it. The link is there to copy by hand.
  }
}

/** @param {string} id @returns {ExplorerFigure | undefined} */
const figureWith = (id) => /** @type {any} */ (document.getElementById(id))?.explorer;

/** @param {ExplorerFigure} figure @param {string} name of a control @param {unknown} place */
function putIfPlace(figure, name, place) {
  const isPlace = Array.isArray(place) && place.length === 2 && place.every(Number.isFinite);
  if (isPlace && figure.frame?.spots[name]) figure.put(name, place);
}

/**
 * Set the figure that the page's address names as the address says.
 * @returns {ExplorerFigure | undefined} that figure
 */
function restore() {
  const query = new URLSearchParams(location.search);
  const id = query.get("bild");
  if (!id || location.hash !== `#${id}`) return undefined;
  const figure = figureWith(id);
  if (!figure) return undefined;
  for (const { name, texts } of figure.controls) {
    const text = query.get(name) ?? "";
    if (texts.includes(text)) figure.choose(name, texts.indexOf(text));
    else putIfPlace(figure, name, text.split("_").map(Number));
  }
  return figure;
}

/** The figure's element gets the event "linked". */
function open() {
  const figure = restore();
  if (!figure) return;
  if (Object.keys(figure.request.places).length) figure.wake();
  figure.element.dispatchEvent(new Event("linked", { bubbles: true }));
}

/** Obey a figure's link: at once, when the formulas have their height, and each time it is opened. */
export function followLinks() {
  if (!restore()) return onArrival(open);
  whenLaidOut(() => {
    open();
    onArrival(open);
  });
}

/** The settings of the figures that the reader has moved, by id. */
export function movedFigures() {
  const moved = [...BUILT].flatMap((id) => {
    const figure = figureWith(id);
    if (!figure || figure.element.matches(".playing")) return [];
    const { position, places } = figure.request;
    const isAtStart = figure.controls.every(
      ({ name, start }, k) => position[k] === start && !places[name],
    );
    return isAtStart ? [] : [[id, { position, places }]];
  });
  return Object.fromEntries(moved);
}

/** @param {Record<string, any>} moved from `movedFigures` by way of an address, so of any shape */
export function restoreFigures(moved) {
  for (const [id, settings] of Object.entries(moved)) {
    const figure = figureWith(id);
    figure?.controls.forEach(({ name, texts }, k) => {
      const index = settings?.position?.[k];
      if (Number.isInteger(index) && index in texts) figure.choose(name, index);
      putIfPlace(figure, name, settings?.places?.[name]);
    });
    if (figure && Object.keys(figure.request.places).length) figure.wake();
  }
}
