// The buttons under a figure: a link that restores it, full screen, a download, and playing by itself.

/** @import { ExplorerFigure } from "./figure.js" */

const PLAY_INTERVAL = 350; // ms
const NOTE = { size: 9.5, line: 14, letter: 5.7 }; // pt, of the text under a saved picture
const EDITED =
  ". Er enthält deine Änderungen am Code nicht: Wer ihn öffnet, sieht das Bild zum Code des Buchs.";

/** Values go by their text, so that a link survives a slider's gaining more of them.
 * @param {ExplorerFigure} figure */
function link({ element, controls, request }) {
  const query = new URLSearchParams({ bild: element.id });
  controls.forEach(({ name, texts }, k) => {
    query.set(
      name,
      request.places[name]?.map((value) => value.toPrecision(6)).join("_") ??
        texts[request.position[k]],
    );
  });
  return new URL(`?${query}#${element.id}`, location.href).href;
}

/** @param {ExplorerFigure} figure */
function restore(figure) {
  const query = new URLSearchParams(location.search);
  if (query.get("bild") !== figure.element.id) return;
  figure.controls.forEach(({ name, texts }, k) => {
    const text = query.get(name) ?? "";
    const place = text.split("_").map(Number);
    if (texts.includes(text)) figure.request.position[k] = texts.indexOf(text);
    else if (name in figure.frames[0].spots && place.length === 2 && place.every(Number.isFinite)) {
      figure.request.places[name] = place;
      addEventListener("load", () => figure.wake());
    }
  });
}

/** Whether the reader's code may have gone into the picture. @param {ExplorerFigure} figure */
function edited({ element, source }) {
  const above = (/** @type {Element} */ cell) =>
    cell.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
  return (
    [...document.querySelectorAll(".live-edited")].some(above) ||
    Boolean(source && element.closest(".live-stale"))
  );
}

/** @param {ExplorerFigure} figure */
async function copyLink(figure) {
  const anchor = Object.assign(document.createElement("a"), {
    href: link(figure),
    textContent: "Link zu dieser Stellung",
  });
  figure.status.replaceChildren(anchor, edited(figure) ? EDITED : "");
  // Plain http has no clipboard, and a reader may refuse it; the link is there to copy by hand.
  await navigator.clipboard?.writeText(anchor.href).then(
    () => anchor.after(" (kopiert)"),
    () => {},
  );
}

/** Where the controls stand, and the line under the picture. @param {ExplorerFigure} figure @param {number} width in pt */
function notes({ controls, request, frame }, width) {
  const values = controls.map(
    ({ name, label, texts }, k) =>
      `${label}: ${frame?.texts?.[name] ?? texts[request.position[k]]}`,
  );
  const line = new RegExp(`\\S.{0,${Math.floor(width / NOTE.letter) - 1}}(?=\\s|$)|\\S+`, "gu"); // SVG wraps no text
  return [...values, frame?.readout ?? ""].flatMap((text) => text.match(line) ?? []);
}

/** @param {ExplorerFigure} figure */
function download(figure) {
  const { element, frame } = figure;
  const panels = (frame?.pictures ?? []).map(
    (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement,
  );
  const sheet = /** @type {Element} */ (panels[0].cloneNode());
  let [width, height] = [0, 0];
  for (const panel of panels) {
    const [, , across, down] = (panel.getAttribute("viewBox") ?? "").split(" ");
    for (const [name, value] of Object.entries({ x: width, width: across, height: down }))
      panel.setAttribute(name, `${value}`);
    [width, height] = [width + Number(across), Math.max(height, Number(down))];
  }
  const lines = notes(figure, width).map((textContent) => {
    const text = Object.assign(document.createElementNS(sheet.namespaceURI, "text"), {
      textContent,
    });
    const look = {
      x: width / 2,
      y: (height += NOTE.line),
      "text-anchor": "middle",
      "font-size": NOTE.size,
      "font-family": "sans-serif",
    };
    for (const [name, value] of Object.entries(look)) text.setAttribute(name, `${value}`);
    return text;
  });
  height += NOTE.line / 2;
  const size = { width: `${width}pt`, height: `${height}pt`, viewBox: `0 0 ${width} ${height}` };
  for (const [name, value] of Object.entries(size)) sheet.setAttribute(name, value);
  sheet.innerHTML = "<rect width='100%' height='100%' fill='white'/>";
  sheet.append(...panels, ...lines);
  const href = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(sheet))}`;
  Object.assign(document.createElement("a"), { href, download: `${element.id}.svg` }).click();
}

/** A class and not the browser's own full screen, which iPhones lack. @param {Element} element */
function toggleLarge(element) {
  if (element.classList.toggle("large"))
    document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}
const shrink = () => document.querySelector(".explorer.large")?.classList.remove("large");
document.addEventListener("fullscreenchange", () => document.fullscreenElement || shrink());
document.addEventListener("keydown", (event) => event.key === "Escape" && shrink());

/** Swing the first control to and fro until the reader takes over.
 * @param {ExplorerFigure} figure @returns {() => void} stops it */
function play(figure) {
  const [{ name, texts }] = figure.controls;
  const readout = /** @type {Element} */ (figure.element.querySelector(".readout"));
  let direction = -1;
  readout.ariaLive = "off";
  const timer = setInterval(() => {
    const [index] = figure.request.position;
    if (!(index + direction in texts)) direction = -direction;
    figure.choose(name, index + direction);
  }, PLAY_INTERVAL);
  return () => {
    clearInterval(timer);
    readout.ariaLive = "polite";
  };
}

/** @param {ExplorerFigure} figure @param {ExplorerFigure} [former] */
export function addTools(figure, former) {
  const { element } = figure;
  const tools = element.appendChild(
    Object.assign(document.createElement("div"), { className: "tools" }),
  );
  /** @param {string} textContent @param {() => unknown} onclick */
  const add = (textContent, onclick) =>
    tools.appendChild(Object.assign(document.createElement("button"), { textContent, onclick }));

  if (former?.element.classList.contains("large")) element.classList.add("large");
  if (!figure.source) restore(figure);
  const asked =
    new URLSearchParams(location.search).has("bild") ||
    matchMedia("(prefers-reduced-motion)").matches;
  if (element.closest(".tag_play") && !figure.source && !asked) {
    const stop = play(figure);
    const button = add("Anhalten", () => button.remove());
    for (const type of ["pointerdown", "keydown", "input", "click"])
      element.addEventListener(type, stop);
    figure.addEventListener("frame", () => element.isConnected || stop());
    for (const type of ["pointerup", "keyup"])
      element.addEventListener(type, () => setTimeout(() => button.remove()));
  }
  add("Link", () => copyLink(figure));
  const enlarge = add("Vollbild", () => (toggleLarge(element), leave.focus()));
  const leave = add(
    "Vollbild verlassen",
    () => (toggleLarge(element), enlarge.focus({ preventScroll: true })),
  );
  [enlarge.className, leave.className] = ["enlarge", "leave"];
  add("Bild speichern", () => download(figure));
}
