// Mends what the theme and Sphinx leave undone.

// Search results quote their pages through fetch(), which browsers forbid on file://.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

// What scrolls sideways must be reachable by keyboard. Measuring what is folded away would lay it out for nothing.
const SCROLLERS =
  ".bd-article :is(div.math, pre, .panels, .pst-scrollable-table-container):not(details:not([open]) *)";
const markScrollers = () => {
  for (const element of document.querySelectorAll(SCROLLERS)) {
    if (element.scrollWidth > element.clientWidth) element.setAttribute("tabindex", "0");
  }
};
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  markScrollers();
});
addEventListener("resize", markScrollers);
addEventListener("toggle", markScrollers, true);

// On a phone, the drawer of sections would go on covering the section that was chosen.
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || !target.closest(".bd-sidebar-secondary a")) return;
  target.closest("dialog")?.close();
  for (const toggle of document.querySelectorAll("input"))
    if (toggle.matches(".sidebar-toggle")) toggle.checked = false;
});

// The API reference comes from English docstrings; screen readers should pronounce it so.
document.querySelectorAll("dl.py").forEach((entry) => entry.setAttribute("lang", "en"));
