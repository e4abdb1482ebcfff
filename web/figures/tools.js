// The buttons under a figure: its link, full screen, a download, and playing by itself.
import { element } from "../dom.js";
import { tr } from "../language.js";
import { carried } from "../page/place.js";
import { copyLink, hasLink } from "./link.js";
import { savePicture } from "./save.js";

/** @import { ExplorerFigure } from "./figure.js" */

const PLAY_INTERVAL = 350; // ms

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
const tool = (label, onclick, className = "") => element("button", { className, onclick }, label);

/**
 * A class does the work, since iPhones lack the browser's own full screen.
 * @param {ExplorerFigure} figure
 */
function fullScreenButtons(figure) {
  const enter = () => {
    figure.element.classList.add("large");
    document.documentElement.requestFullscreen?.().catch(() => {});
    leaving.focus();
  };
  const leave = () => {
    shrink();
    if (document.fullscreenElement) document.exitFullscreen();
    entering.focus({ preventScroll: true });
  };
  const entering = tool(tr("Vollbild"), enter, "enlarge");
  const leaving = tool(tr("Vollbild verlassen"), leave, "leave");
  return [entering, leaving];
}

function shrink() {
  document.querySelector(".explorer.large")?.classList.remove("large");
}

document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) shrink();
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") shrink();
});

/** @param {ExplorerFigure} figure */
function playsByItself(figure) {
  const linked = new URLSearchParams(location.search).has("bild");
  const set = linked || figure.element.id in carried.figures;
  const unwanted = set || matchMedia("(prefers-reduced-motion)").matches;
  return figure.element.closest(".tag_play") && !figure.source && !unwanted;
}

/**
 * Swing the first control to and fro until the reader takes over.
 * @param {ExplorerFigure} figure
 * @returns {HTMLElement} the button that stops it
 */
function play(figure) {
  const [{ name, texts }] = figure.controls;
  const readout = /** @type {Element} */ (figure.element.querySelector(".readout"));
  readout.ariaLive = "off";
  figure.element.classList.add("playing");
  let direction = -1;
  const timer = setInterval(() => {
    if (!figure.element.isConnected) return stop();
    const [index] = figure.request.position;
    if (!(index + direction in texts)) direction = -direction;
    figure.choose(name, index + direction);
  }, PLAY_INTERVAL);

  function stop() {
    clearInterval(timer);
    readout.ariaLive = "polite";
    figure.element.classList.remove("playing");
  }

  const button = tool(tr("Anhalten"), () => button.remove());
  for (const type of ["pointerdown", "keydown", "input", "click"]) {
    figure.element.addEventListener(type, stop);
  }
  // Only after the press, or the other buttons would move away under it.
  for (const type of ["pointerup", "keyup"]) {
    figure.element.addEventListener(type, () => setTimeout(() => button.remove()));
  }
  return button;
}

/**
 * @param {ExplorerFigure} figure
 * @param {ExplorerFigure} [former] the figure that it takes the place of
 */
export function addTools(figure, former) {
  if (former?.element.classList.contains("large")) figure.element.classList.add("large");
  const tools = element("div", { className: "tools" });
  if (playsByItself(figure)) tools.append(play(figure));
  if (hasLink(figure)) tools.append(tool(tr("Link"), () => copyLink(figure)));
  tools.append(...fullScreenButtons(figure));
  tools.append(tool(tr("Bild speichern"), () => savePicture(figure)));
  figure.element.append(tools);
}
