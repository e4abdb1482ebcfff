// Lets the reader drag a figure's points, by pointer or arrow keys. This only reports where a point
// is in the picture; Python turns that into data, solves and draws.
import { tr } from "../language.js";

/** @import { ExplorerFigure, FigureFrame, Spot } from "./figure.js" */

const KEY_STEP = 0.012; // of the picture's width
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The drag outlives the figure's element, which is replaced once Python has loaded.
 * @type {{figure: ExplorerFigure, name: string, panel: number, offset: number[]} | undefined} */
let drag;

/** @param {ExplorerFigure} figure @param {string} name @param {Spot} spot */
function move(figure, name, spot) {
  figure.request.spots[name] = spot;
  if (!figure.source) {
    const k = figure.controls.findIndex((control) => control.name === name);
    const distances = figure.controls[k].texts.map((_, index) => {
      const spots = figure.stored(figure.request.position.with(k, index)).spots[name];
      const [, x, y] = spots.find(([panel]) => panel === spot[0]) ?? spot;
      return Math.hypot(x - spot[1], y - spot[2]);
    });
    figure.request.position[k] = distances.indexOf(Math.min(...distances));
  }
  figure.redraw();
}

/** @param {ExplorerFigure} figure @param {number} panel @param {PointerEvent} event */
function inPicture(figure, panel, event) {
  const { left, top, width } = figure.images[panel].getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / width];
}

/** @param {ExplorerFigure} figure @param {string} name @param {number} k which of the point's spots */
function addHandle(figure, name, k) {
  const shown = () => /** @type {FigureFrame} */ (figure.frame).spots[name][k];
  const [panel] = shown();
  const handle = Object.assign(document.createElement("button"), {
    className: "handle",
    name: `${name} ${k}`,
  });
  const label = figure.controls.find((control) => control.name === name)?.label ?? name;
  handle.title = handle.ariaLabel = tr("{point}: ziehen oder mit den Pfeiltasten bewegen", {
    point: label,
  });
  figure.images[panel].after(handle);

  const follow = () => {
    const [, x, y] = shown();
    // A margin's percentage refers to the width, also at the top.
    Object.assign(handle.style, { left: `${100 * x}%`, marginTop: `${100 * y}%` });
  };
  follow();
  figure.addEventListener("frame", follow);
  handle.addEventListener("pointerdown", (event) => {
    const [, x, y] = shown();
    const [atX, atY] = inPicture(figure, panel, event);
    drag = { figure, name, panel, offset: [x - atX, y - atY] };
    figure.wake();
  });
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation(); // the theme and the slides turn the page on these keys
    const [right, down] = ARROWS[event.key];
    const wanted = figure.request.spots[name];
    const [, x, y] = wanted?.[0] === panel ? wanted : shown();
    const step = KEY_STEP * (event.shiftKey ? 5 : 1);
    move(figure, name, [panel, x + step * right, y + step * down]);
    figure.wake();
  });
}

/** @param {ExplorerFigure} figure @param {ExplorerFigure} [former] */
export function addPoints(figure, former) {
  if (drag && drag.figure === former) drag.figure = figure;
  const addHandles = () => {
    for (const [name, spots] of Object.entries(figure.frame?.spots ?? {})) {
      spots.forEach((_, k) => addHandle(figure, name, k));
    }
  };
  figure.addEventListener("frame", addHandles, { once: true });
}

addEventListener("pointermove", (event) => {
  if (!drag) return;
  const [x, y] = inPicture(drag.figure, drag.panel, event);
  move(drag.figure, drag.name, [drag.panel, x + drag.offset[0], y + drag.offset[1]]);
});
// Once the handle has moved on, the browser would start to drag the picture beneath it.
addEventListener("dragstart", (event) => drag && event.preventDefault());
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (drag = undefined));
