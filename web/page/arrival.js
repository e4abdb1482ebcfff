// Tells when the reader has come to a place in the page.

/**
 * For a link to the page that is already open.
 * Also if the address has that anchor already, for which there is no `hashchange`.
 * @param {() => void} arrive runs once the browser has begun its own scroll to the anchor
 */
export function onArrival(arrive) {
  addEventListener("popstate", () => setTimeout(arrive));
  // Not every browser sends `popstate` for a link to the very address that it shows.
  addEventListener("click", ({ target, defaultPrevented }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (link?.href === location.href && !defaultPrevented) setTimeout(arrive);
  });
}

/** @param {() => void} arrive runs once, when the formulas have their size */
export function whenLaidOut(arrive) {
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    arrive();
  });
}
