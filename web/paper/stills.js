// A page as paper can show it: nothing moves there, and nothing runs.
import { element } from "../dom.js";
import { storedFrame } from "../figures/frames.js";

/** @import { PackedFigure } from "../figures/frames.js" */

const SCREEN_ONLY = [
  "script, .headerlink, .toctree-wrapper, .d-print-none, .probiere, .abstract",
  "details.hide, .cell:has(.explorer) > .cell_input, .exercise-code > .cell_output",
  "#wie-du-das-buch-benutzt, #selbst-rechnen",
].join();
const PLUMBING = /^(from \S+ )?import |^(drawings\.\w+|plot|check)\(/;
/** Sliders whose every value the text goes through. */
const UNROLLED = ["step", "case", "loss"];

/** @param {Element} article @param {string} selector */
const remove = (article, selector) =>
  article.querySelectorAll(selector).forEach((each) => each.remove());

/** @param {Element} article */
export function leaveOutScreen(article) {
  remove(article, SCREEN_ONLY);
  for (const code of article.querySelectorAll(".cell_input pre")) {
    const texts = code.textContent.split("\n");
    const lines = code.innerHTML.split("\n").filter((_, k) => !PLUMBING.test(texts[k]));
    code.innerHTML = lines.join("\n").trim(); // Pygments closes its tags on each line
  }
  remove(article, ".cell:not(:has(.cell_input, .cell_output))");
}

/** The folded sections are extras, and most of them are about their code. @param {Element} article */
export function leaveOutCode(article) {
  remove(article, "section:has(> .fold), .cell_input");
  for (const task of article.querySelectorAll(".aufgabe:has(+ .exercise-code)")) {
    while (task.nextElementSibling?.matches(".cell, .tipp, .loesung"))
      task.nextElementSibling.remove();
    task.remove();
  }
  remove(article, ".cell:not(:has(img))");
}

/**
 * The figure with its k-th control at one value, and the others at their start.
 * @param {PackedFigure} data
 * @param {number} k
 * @param {number} index of the value
 * @param {string[]} alts of the panels
 */
function still(data, k, index, alts) {
  const control = data.controls[k];
  const start = data.controls.map((each) => each.start);
  const { pictures, readout } = storedFrame(data, start.with(k, index));
  const panels = control.panels.length ? [control.panels[index]] : [...pictures.keys()];
  const images = panels.map((panel) => {
    const src = `data:image/svg+xml,${encodeURIComponent(pictures[panel])}`;
    return element("img", { alt: alts[panel], src });
  });
  const name = `${control.label} ${control.texts[index]}`;
  const title = element("strong", {}, readout.startsWith(name) ? "" : `${name}. `);
  const caption = element("p", { className: "mathjax_ignore" }, title, readout);
  return element("div", { className: "still" }, ...images, caption);
}

/**
 * A figure that the text steps through shows every step, from its stored frames.
 * @param {Element} article
 */
export function unrollFigures(article) {
  for (const figure of article.querySelectorAll("figure.explorer")) {
    /** @type {PackedFigure} */
    const data = JSON.parse(figure.querySelector("script")?.textContent ?? "");
    const k = data.controls.findIndex(({ name }) => UNROLLED.includes(name));
    if (k < 0) continue;
    const { name, texts } = data.controls[k];
    const alts = [...figure.querySelectorAll("img")].map(({ alt }) => alt);
    const stills = texts.map((_, index) => still(data, k, index, alts));
    figure
      .querySelector(".panels")
      ?.replaceWith(element("div", { className: "stills" }, ...stills));
    remove(figure, `.readout, label:has([name=${name}])`);
  }
}
