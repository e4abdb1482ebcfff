// Saves a figure's present picture as one SVG file, with its settings written beneath.
import { saveFile } from "../dom.js";

/** @import { ExplorerFigure } from "./figure.js" */

const SVG = "http://www.w3.org/2000/svg";
const NOTE = { size: 9.5, line: 14, letter: 5.7 }; // in pt

/**
 * @param {Element} node
 * @param {Record<string, string | number>} attributes
 */
function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  return node;
}

/**
 * Where the controls stand, and the line under the picture. SVG wraps no text, so this does.
 * @param {ExplorerFigure} figure
 * @param {number} width in pt
 */
function notes(figure, width) {
  const settings = figure.controls.map(({ label }, k) => `${label}: ${figure.valueText(k)}`);
  const letters = Math.floor(width / NOTE.letter);
  const line = new RegExp(`\\S.{0,${letters - 1}}(?=\\s|$)|\\S+`, "gu");
  return [...settings, figure.frame?.readout ?? ""].flatMap((text) => text.match(line) ?? []);
}

/** @param {ExplorerFigure} figure */
export function savePicture(figure) {
  const panels = (figure.frame?.pictures ?? []).map(
    (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement,
  );
  const sheet = /** @type {Element} */ (panels[0].cloneNode());
  const background = { width: "100%", height: "100%", fill: "white" };
  sheet.append(withAttributes(document.createElementNS(SVG, "rect"), background));

  let width = 0;
  let height = 0;
  for (const panel of panels) {
    const [, , across, down] = (panel.getAttribute("viewBox") ?? "").split(" ").map(Number);
    sheet.append(withAttributes(panel, { x: width, width: across, height: down }));
    width += across;
    height = Math.max(height, down);
  }

  const look = { "text-anchor": "middle", "font-size": NOTE.size, "font-family": "sans-serif" };
  for (const line of notes(figure, width)) {
    height += NOTE.line;
    const text = document.createElementNS(SVG, "text");
    text.textContent = line;
    sheet.append(withAttributes(text, { x: width / 2, y: height, ...look }));
  }
  height += NOTE.line / 2;

  const viewBox = `0 0 ${width} ${height}`;
  withAttributes(sheet, { width: `${width}pt`, height: `${height}pt`, viewBox });
  const source = new XMLSerializer().serializeToString(sheet);
  saveFile(`${figure.element.id}.svg`, source, "image/svg+xml");
}
