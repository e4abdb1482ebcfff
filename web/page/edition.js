// The switch to the other language, which booktools/site/switch.py puts into the top bar.
import { movedFigures, restoreFigures } from "../figures/link.js";
import { BOOK_KEY } from "../site.js";
import { whenLaidOut } from "./arrival.js";
import { carried, goToCarried, samePlaceIn } from "./place.js";

const KEY = `${BOOK_KEY}edition`;
const FORMAT = 1;

/** @returns {unknown} the language that the reader has last switched to */
function chosen() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}").language;
  } catch {
    return undefined;
  }
}

/** @param {string} language */
function choose(language) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, language }));
  } catch {
    // The site's bare address then goes on leading to the course's first language.
  }
}

/** @param {{pathname: string}} address */
const fileOf = ({ pathname }) => pathname.split("/").pop() || "index.html";

/** @param {HTMLAnchorElement} link */
function followReader(link) {
  const page = link.href;
  const aim = () => {
    const query = new URLSearchParams(location.search).get("q"); // of the search page
    link.href = query
      ? `${page}?${new URLSearchParams({ q: query })}`
      : samePlaceIn(page, movedFigures());
  };
  // On the press too, for the menu that opens it in a new tab.
  for (const type of ["pointerdown", "click"]) link.addEventListener(type, aim);
}

export function startEdition() {
  const first = document.querySelector("link.first-edition");
  const isBare = location.pathname.endsWith("/");
  if (first instanceof HTMLLinkElement && isBare && chosen() !== document.documentElement.lang)
    location.replace(first.href + location.search + location.hash);

  for (const link of document.querySelectorAll("a.edition")) {
    if (!(link instanceof HTMLAnchorElement)) continue;
    link.addEventListener("click", () => choose(link.hreflang));
    if (fileOf(link) === fileOf(location)) followReader(link);
  }
  restoreFigures(carried.figures);
  whenLaidOut(goToCarried);
}
