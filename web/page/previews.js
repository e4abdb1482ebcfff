// Shows a link's target beside the link. booktools/site/previews.py writes the targets into the page.
import { element } from "../dom.js";
import { tr } from "../language.js";

const DELAY = 200; // ms; a pointer that only passes opens nothing, and may cross the gap to the preview
const GAP = 8; // px

/** HTML from the book's own pages, by the `href` of its links. @type {Map<string | null, string>} */
const targets = new Map(
  Object.entries(JSON.parse(document.getElementById("previews")?.textContent ?? "{}")),
);
const preview = element("div", { className: "preview", id: "preview", role: "tooltip" });
/** @type {HTMLAnchorElement | undefined} */
let shown;
let timer = 0;
let byTouch = false;

/** @param {Event} event */
function linkOf({ target }) {
  const link = target instanceof Element ? target.closest("a") : null;
  return link?.matches(".bd-article a:not(.preview *)") && targets.has(link.getAttribute("href"))
    ? link
    : undefined;
}

/** A formula gives a link no name that a screen reader could announce. @param {ParentNode} part */
function nameSymbols(part) {
  for (const link of part.querySelectorAll(".bd-article a:has(.math)")) {
    if (link.getAttribute("href")?.includes("#n-"))
      link.append(element("span", { className: "visually-hidden" }, " (Notation)"));
  }
}

function close() {
  clearTimeout(timer);
  shown?.removeAttribute("aria-describedby");
  shown = undefined;
  preview.remove();
}

/** Below the link, unless it fits better above. */
function place() {
  if (!shown) return;
  const link = shown.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const [above, below] = [link.top - 2 * GAP, clientHeight - link.bottom - 2 * GAP];
  const down = below >= Math.min(preview.scrollHeight, above);
  preview.style.maxHeight = `${down ? below : above}px`;
  preview.style.top = `${down ? link.bottom + GAP : link.top - GAP - preview.offsetHeight}px`;
  preview.style.left = `${Math.max(GAP, Math.min(link.left, clientWidth - preview.offsetWidth - GAP))}px`;
}

/** @param {HTMLAnchorElement} link */
async function open(link) {
  if (link === shown) return;
  close();
  shown = link;
  preview.innerHTML = targets.get(link.getAttribute("href")) ?? "";
  for (const inner of preview.querySelectorAll("a"))
    inner.href = new URL(inner.getAttribute("href") ?? "", link.href).href;
  if (byTouch) preview.append(element("a", { href: link.href }, tr("Zur Stelle im Buch")));
  link.closest(".bd-article")?.append(preview);
  nameSymbols(preview);
  link.setAttribute("aria-describedby", preview.id);
  place();
  await window.MathJax?.startup?.promise;
  await window.MathJax?.typesetPromise?.([preview]);
  place();
}

nameSymbols(document);
addEventListener("pointermove", (event) => {
  if (event.pointerType !== "touch") byTouch = false;
});
addEventListener("pointerover", (event) => {
  // After a tap, a mouse at rest still gets this event whenever the page moves beneath it.
  if (event.pointerType === "touch" || byTouch) return;
  const link = linkOf(event);
  clearTimeout(timer);
  if (link) timer = setTimeout(open, DELAY, link);
  else if (
    shown &&
    !preview.contains(/** @type {Node} */ (event.target)) &&
    !shown.matches(":focus-visible")
  )
    timer = setTimeout(close, DELAY);
});
addEventListener("pointerdown", (event) => {
  byTouch = event.pointerType === "touch";
  if (linkOf(event) !== shown && !preview.contains(/** @type {Node} */ (event.target))) close();
});
// A finger cannot hover: its first tap shows the preview, and a second follows the link.
document.addEventListener("click", (event) => {
  const link = linkOf(event);
  if (link && byTouch && link !== shown) {
    event.preventDefault();
    open(link);
  } else if (/** @type {Element} */ (event.target).closest("a")) setTimeout(close);
});
addEventListener("focusin", (event) => {
  const link = linkOf(event);
  if (link?.matches(":focus-visible")) open(link);
  else if (link !== shown && !preview.contains(/** @type {Node} */ (event.target))) close();
});
addEventListener("keydown", ({ key }) => {
  byTouch = false;
  if (key === "Escape") close();
});
for (const type of ["scroll", "resize"]) addEventListener(type, place);
