// The verdicts on typed lines, which come from the page's Python.
import { button, element } from "../../dom.js";
import { tr } from "../../language.js";
import { asText } from "../answers.js";
import { say } from "../parts.js";
import { callPython } from "../python.js";
import { worded } from "./lines.js";

/**
 * @typedef {object} Reply From `reply` in rlmbook/exercises/written_proofs.py or repairs.py.
 * @property {string} state
 * @property {string} text
 * @property {[number, number] | null} [place]
 * @property {boolean} [pictured]
 * @property {boolean} [right]
 * @property {string} [summary]
 * @property {number} [points]
 * @property {number} [most]
 * @property {number | null} [next]
 */

const UNJUDGED = ["remark", "read"];

/** @param {Reply | undefined} reply */
export const isAccepted = (reply) => ["follows", ...UNJUDGED].includes(reply?.state ?? "");

/**
 * Put the verdict on one line into its area.
 * @param {HTMLElement} area @param {import("./lines.js").Exercise} exercise @param {string} line @param {Reply | undefined} reply
 * @param {object} request that got the reply
 */
export function explain(area, exercise, line, reply, request) {
  const sentences = asText(reply?.text).split("\n").filter(Boolean);
  const content = sentences.map((text) => element("p", {}, ...worded(text, exercise)));
  if (Array.isArray(reply?.place)) {
    const [start, end] = reply.place;
    const marked = element("mark", {}, line.slice(start, end) || " ");
    const typed = element("code", {}, line.slice(0, start), marked, line.slice(end));
    content.unshift(element("p", { className: "written-typed" }, typed));
  }
  const picture = element("div", { className: "exercise-picture" });
  const draw = button(tr("Beispiel als Bild zeigen"), () => {
    callPython(exercise, "reply", { ...request, picture: true }, picture).then(
      () => draw.remove(),
      (error) => picture.replaceChildren(error.message),
    );
  });
  say(area, "", ...content, ...(reply?.pictured ? [draw, picture] : []));
}

/** @param {Reply | undefined} reply */
export function toneOf(reply) {
  if (!reply || UNJUDGED.includes(reply.state)) return "";
  return reply.state === "follows" ? "right" : reply.state === "false" ? "wrong" : "note";
}
