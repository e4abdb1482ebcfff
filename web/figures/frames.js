// The frames that the build has drawn, as rlmbook/figures/as_html.py packs them.

/** @import { FigureControl, FigureFrame } from "./figure.js" */
/** @typedef {Omit<FigureFrame, "pictures"> & {pictures: number[][]}} PackedFrame */
/** @typedef {{controls: FigureControl[], pieces: string[], frames: PackedFrame[]}} PackedFigure */

/**
 * The frames stand in the order of an odometer, and share the pieces of their pictures.
 * @param {PackedFigure} figure
 * @param {number[]} position
 * @returns {FigureFrame}
 */
export function storedFrame({ controls, pieces, frames }, position) {
  const index = controls.reduce((before, { texts }, k) => before * texts.length + position[k], 0);
  const frame = frames[index];
  const pictures = frame.pictures.map((list) => list.map((k) => pieces[k]).join(""));
  return { ...frame, pictures };
}
