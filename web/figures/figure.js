// Moves the figures of rlmbook/figures/as_html.py. Python draws every frame: at build time, or in
// the page's worker.
import { tr } from "../language.js";
import { storedFrame } from "./frames.js";
import { followLinks } from "./link.js";
import { addPoints } from "./points.js";
import { addTools } from "./tools.js";

/** @typedef {[panel: number, x: number, y: number]} Spot in widths of the panel's picture */
/**
 * @typedef {{name: string, label: string, texts: string[], start: number, panels: number[]}}
 * FigureControl
 */
/**
 * @typedef {object} FrameRequest
 * @property {number[]} position for each control, the index of its value
 * @property {Record<string, number[]>} places the points that have left their stops, as data
 * @property {Record<string, Spot>} spots where the reader has just put a point
 */
/**
 * @typedef {object} FigureFrame
 * @property {string[]} pictures
 * @property {string} readout
 * @property {Record<string, Spot[]>} spots
 * @property {Record<string, number[]>} [places]
 * @property {Record<string, string>} [texts]
 * @property {string} [warning]
 */
/** @typedef {(figure: HTMLElement) => Promise<void>} Wake has Python draw the figure from now on */
/** @typedef {(request: FrameRequest) => Promise<FigureFrame>} FrameSource */

/** @param {Element} container @returns {ExplorerFigure | undefined} */
export const figureIn = (container) =>
  /** @type {any} */ (container.querySelector("figure.explorer"))?.explorer;

export class ExplorerFigure extends EventTarget {
  /**
   * @param {HTMLElement} element
   * @param {object} options
   * @param {FrameSource} [options.source] the running Python; without it, the stored frames are shown
   * @param {ExplorerFigure} [options.former] the figure that this one takes the place of
   * @param {Wake} [options.wake]
   */
  constructor(element, { source, former, wake = noPython }) {
    super();
    const data = JSON.parse(element.querySelector("script")?.textContent ?? "");
    this.element = element;
    this.source = source;
    this.startPython = wake;
    /** @type {FigureControl[]} */
    this.controls = data.controls;
    /** @type {string[]} */
    this.pieces = data.pieces;
    /** @type {import("./frames.js").PackedFrame[]} */
    this.frames = data.frames;
    this.images = [...element.querySelectorAll("img")];
    /** @type {FrameRequest} */
    this.request = { position: this.controls.map(({ start }) => start), places: {}, spots: {} };
    /** @type {FigureFrame | undefined} */
    this.frame = undefined;
    this.busy = false;
    this.outdated = false;
    this.waking = false;
    this.status = Object.assign(document.createElement("p"), {
      className: "status",
      role: "status",
    });
    element.querySelector(".readout")?.after(this.status);

    if (former) this.inherit(former);
    for (const slider of element.querySelectorAll("input")) {
      slider.disabled = false;
      slider.addEventListener("input", () => this.choose(slider.name, slider.valueAsNumber));
    }
    Object.assign(element, { explorer: this });
    addPoints(this, former);
    addTools(this, former);
    this.redraw();
  }

  /** Keep what the reader has set, unless an edit has changed that control. @param {ExplorerFigure} former */
  inherit(former) {
    this.controls.forEach((control, k) => {
      const same = former.controls.findIndex(
        (other) => JSON.stringify(other) === JSON.stringify(control),
      );
      if (same < 0) return;
      const { position, places, spots } = former.request;
      this.request.position[k] = position[same];
      if (places[control.name]) this.request.places[control.name] = places[control.name];
      if (spots[control.name]) this.request.spots[control.name] = spots[control.name];
    });
  }

  /** @param {string} name @param {number} index */
  choose(name, index) {
    this.request.position[this.controls.findIndex((control) => control.name === name)] = index;
    delete this.request.places[name];
    delete this.request.spots[name];
    this.redraw();
  }

  /** Move a point off its stops. @param {string} name @param {number[]} place as data */
  put(name, place) {
    this.request.places[name] = place;
    delete this.request.spots[name];
    this.redraw();
  }

  /** The value of the k-th control as the reader sees it. @param {number} k */
  valueText(k) {
    const { name, texts } = this.controls[k];
    return this.frame?.texts?.[name] ?? texts[this.request.position[k]];
  }

  /** @param {number[]} position */
  stored(position) {
    return storedFrame(this, position);
  }

  /** One request at a time, and then only the latest, so that moves never queue up. */
  async redraw() {
    if (!this.source) return this.show(this.stored(this.request.position));
    this.outdated = true;
    if (this.busy) return;
    this.busy = true;
    while (this.outdated) {
      this.outdated = false;
      const sent = structuredClone(this.request);
      try {
        const frame = await this.source(sent);
        for (const [name, spot] of Object.entries(sent.spots)) {
          if (String(spot) !== String(this.request.spots[name]) || !frame.places) continue;
          delete this.request.spots[name];
          this.request.places[name] = frame.places[name];
        }
        this.status.textContent = frame.warning ?? "";
        this.show(frame);
      } catch (error) {
        this.report(error);
      }
    }
    this.busy = false;
  }

  /** @param {FigureFrame} frame */
  show(frame) {
    frame.pictures.forEach((svg, k) => {
      if (svg !== this.frame?.pictures[k])
        this.images[k].src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    });
    this.frame = frame;
    const sliders = [...this.element.querySelectorAll("input")];
    this.controls.forEach(({ name }, k) => {
      const slider = sliders.find((input) => input.name === name);
      if (!slider?.nextElementSibling) return;
      slider.valueAsNumber = this.request.position[k];
      slider.ariaValueText = this.valueText(k);
      slider.nextElementSibling.textContent = slider.ariaValueText;
    });
    for (const readout of this.element.querySelectorAll(".readout"))
      readout.textContent = frame.readout;
    this.dispatchEvent(new Event("frame"));
  }

  /** @param {unknown} error */
  report(error) {
    this.status.textContent = error instanceof Error ? error.message : String(error);
  }

  /** Ask for Python, which then replaces this figure by one that it draws. */
  async wake() {
    if (this.source || this.waking) return;
    this.waking = true;
    this.status.textContent = tr("Python wird geladen. Danach lässt sich der Punkt frei bewegen.");
    await this.startPython(this.element).catch((error) => this.report(error));
    this.waking = false;
  }
}

const noPython = () =>
  Promise.reject(new Error(tr("Hier läuft kein Python; der Punkt rastet an festen Stellen ein.")));

/** Show a figure that the running Python draws.
 * @param {Element} container @param {{html: string}} description @param {FrameSource} source */
export function attach(container, description, source) {
  const former = figureIn(container);
  const focused = container.contains(document.activeElement)
    ? document.activeElement?.getAttribute("name")
    : null;
  container.innerHTML = description.html; // as_html.py has escaped every text in it
  const element = /** @type {HTMLElement} */ (container.firstElementChild);
  const figure = new ExplorerFigure(element, { source, former });
  const refocus = () => {
    for (const control of element.querySelectorAll("[name]")) {
      if (control instanceof HTMLElement && control.getAttribute("name") === focused)
        control.focus();
    }
  };
  figure.addEventListener("frame", refocus, { once: true }); // its points come with the frame
}

/** Make the figures that the build wrote into the page move. @param {Wake} [wake] */
export function startFigures(wake) {
  for (const element of document.querySelectorAll("figure.explorer")) {
    new ExplorerFigure(/** @type {HTMLElement} */ (element), { wake });
  }
  followLinks();
}
