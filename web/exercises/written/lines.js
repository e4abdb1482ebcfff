// What the forms of typed proofs share: lines set as formulas, and verdicts from the page's Python.
import { runApart } from "../../cells/chapter.js";
import { display } from "../../cells/outputs.js";
import { button, element } from "../../dom.js";
import { FROM_DISK, NEEDS_SERVER } from "../../site.js";
import { asText } from "../answers.js";
import { tokens } from "../notation.js";
import { PAGE, say } from "../parts.js";
import { GAP, lineElement } from "../typeset.js";

/**
 * @typedef {object} Exercise
 * @property {string} kind
 * @property {string} number
 * @property {string} anchor
 * @property {string} definition
 * @property {import("../typeset.js").Vocabulary} vocabulary
 * @property {string[]} buttons
 * @property {string[]} reasons
 *
 * @typedef {object} Reply From `reply` in rlmbook/exercises/written.py.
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

const LAST_BRACKET = /(?<!∈ ?|in )\[([^[\]]*)\][\s.$∎□]*$/;
const NO_PYTHON = "Prüfen kannst du deine Zeilen im heruntergeladenen Notebook.";

/** Why no line can be judged on this page, or "". */
export const whyNoPython = () =>
  FROM_DISK ? NEEDS_SERVER : document.getElementById("live-cells") ? "" : NO_PYTHON;

/** @param {Reply | undefined} reply */
export const isAccepted = (reply) => ["follows", "remark"].includes(reply?.state ?? "");

/**
 * The line without its reason, and that, as phrases.py tells them apart.
 * @param {string} line
 * @param {Exercise} exercise
 */
export function withoutReason(line, { vocabulary, kind }) {
  const found = line.match(LAST_BRACKET);
  if (!found || found[1].length > 100) return [line, ""];
  const inside = tokens(found[1], vocabulary, PAGE.kinds[kind]);
  const isNote = inside.some((token) => token.kind === "word" || "=≔≤<≥>≠∈→".includes(token.text));
  const hasName = inside.some((token) => token.kind === "name");
  if (hasName && !isNote && !"+*/:".includes(inside[0].text)) return [line, ""];
  return [line.slice(0, found.index), found[1]];
}

/** @param {string} typed @param {Exercise} exercise @param {object} [options] */
function formula(typed, { vocabulary, kind }, options) {
  const names = { ...vocabulary.names, [GAP]: GAP };
  return lineElement(typed, { ...vocabulary, names }, PAGE.kinds[kind], options);
}

/** @param {string} line @param {Exercise} exercise */
export function setLine(line, exercise, unfinished = false) {
  const [statement, reason] = withoutReason(line, exercise);
  const cited = reason && element("span", { className: "written-reason" }, `[${reason}]`);
  return element(
    "span",
    { className: "written-set" },
    formula(statement, exercise, { large: true, unfinished }),
    " ",
    cited,
  );
}

/**
 * A text of the judge, which has its formulas between backticks.
 * @param {unknown} text
 * @param {Exercise} exercise
 */
export const worded = (text, exercise) =>
  asText(text)
    .split("`")
    .map((part, k) => (k % 2 ? formula(part, exercise) : part));

/**
 * The request reaches Python as one string, which is read as JSON and never run. Rejects with a
 * message for the reader.
 * @param {Exercise} exercise @param {object} request @param {HTMLElement} picture @returns {Promise<Reply>}
 */
export async function ask({ number, definition }, request, picture = element("div", {})) {
  if (whyNoPython()) throw new Error(whyNoPython());
  const quoted = JSON.stringify;
  const source = [
    definition,
    "import json",
    "from rlmbook.exercises.registry import find",
    `print(find(${quoted(number)}).reply(**json.loads(${quoted(quoted(request))})))`,
  ].join("\n");
  const shown = display(picture);
  const texts = { stdout: "", error: "" };
  /** @param {{kind: string, text: string}} output */
  const text = ({ kind, text }) => {
    if (kind === "stdout" || kind === "error") texts[kind] += text;
  };
  try {
    await runApart(source, { ...shown, text });
  } finally {
    shown.close(true);
  }
  if (texts.error) throw new Error(`Diese Zeile konnte ich nicht prüfen. ${texts.error}`);
  return JSON.parse(texts.stdout);
}

/**
 * Put the verdict on one line into its area.
 * @param {HTMLElement} area @param {Exercise} exercise @param {string} line @param {Reply | undefined} reply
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
  const draw = button("Beispiel als Bild zeigen", () => {
    ask(exercise, { ...request, picture: true }, picture).then(
      () => draw.remove(),
      (error) => picture.replaceChildren(error.message),
    );
  });
  say(area, "", ...content, ...(reply?.pictured ? [draw, picture] : []));
}

/** @param {Reply | undefined} reply */
export function toneOf(reply) {
  if (!reply || reply.state === "remark") return "";
  return reply.state === "follows" ? "right" : reply.state === "false" ? "wrong" : "note";
}
