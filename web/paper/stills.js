// A page as paper can show it: nothing moves there, and nothing runs.
import { element } from "../dom.js";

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
  for (const task of article.querySelectorAll(".aufgabe")) {
    if (!/\(Programmieren/.test(task.querySelector(".admonition-title")?.textContent ?? ""))
      continue;
    while (task.nextElementSibling?.matches(".cell, .tipp, .loesung"))
      task.nextElementSibling.remove();
    task.remove();
  }
  remove(article, ".cell:not(:has(img))");
}

/** A figure that the text steps through shows every step, from its stored frames. @param {Element} article */
export function unrollFigures(article) {
  for (const figure of article.querySelectorAll("figure.explorer")) {
    /** @type {{controls: import("../figures/figure.js").FigureControl[], pieces: string[], frames: {pictures: number[][], readout: string}[]}} */
    const { controls, pieces, frames } = JSON.parse(
      figure.querySelector("script")?.textContent ?? "",
    );
    const unrolled = controls.find(({ name }) => UNROLLED.includes(name));
    if (!unrolled) continue;
    const alts = [...figure.querySelectorAll("img")].map(({ alt }) => alt);
    const stills = unrolled.texts.map((text, k) => {
      const { pictures, readout } =
        frames[
          controls.reduce(
            (n, each) => n * each.texts.length + (each === unrolled ? k : each.start),
            0,
          )
        ];
      const shown = unrolled.panels.length ? [unrolled.panels[k]] : [...pictures.keys()];
      const images = shown.map((panel) => {
        const svg = pictures[panel].map((piece) => pieces[piece]).join("");
        return element("img", {
          alt: alts[panel],
          src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
        });
      });
      const name = `${unrolled.label} ${text}`;
      const title = element("strong", {}, readout.startsWith(name) ? "" : `${name}. `);
      return element(
        "div",
        { className: "still" },
        ...images,
        element("p", { className: "mathjax_ignore" }, title, readout),
      );
    });
    figure
      .querySelector(".panels")
      ?.replaceWith(element("div", { className: "stills" }, ...stills));
    remove(figure, `.readout, label:has([name=${unrolled.name}])`);
  }
}
