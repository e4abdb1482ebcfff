// The one thing to do next, on the front page and at the top of the Lernweg.
import { element } from "../dom.js";
import { dot, stepsDone } from "./marks.js";
import { recall, recallLink } from "./recall.js";
import { address, addressOf, FINAL, LERNWEG, link, SKILLS, STEPS } from "./route.js";
import {
  missingSkills,
  nextStep,
  standing,
  stateInStep,
  stepStanding,
  ticksKey,
} from "./standing.js";

/** @typedef {import("./standing.js").Answers} Answers */
/** @typedef {{past: string, next: string, to: URL, label: string}} Advice */

const READY = "Du bist bereit: Unter „Was du kannst“ ist jedes Feld abgehakt.";

/** @param {import("./route.js").Step} step @param {Answers} answers @returns {Advice} */
function toStep(step, answers) {
  const name = `Schritt ${step.number}, ${step.title}`;
  const beginning = STEPS.every((each) => stepStanding(each, answers).state === "open");
  const past = beginning ? "" : `Du hast ${stepsDone(answers)}.`;
  const task = step.tasks.find((each) => stateInStep(each, step, answers) !== "done");
  if (task && stepStanding(step, answers).state === "begun")
    return { past, next: `${name}: ${task.title}`, to: addressOf(task), label: "Weitermachen" };
  return {
    past,
    next: `${name} (etwa ${step.minutes} Minuten)`,
    to: address(step.page, `#${step.start}`),
    label: beginning ? "Beginnen" : "Weitermachen",
  };
}

/** @param {import("./route.js").Skill[]} missing @returns {Advice} */
function toSkill(missing) {
  const [{ statement, verb, tasks }] = missing;
  const shown = `${SKILLS.length - missing.length} von ${SKILLS.length}`;
  return {
    past: `Der Abend ist geschafft. Unter „Was du kannst“ sind ${shown} Feldern abgehakt.`,
    next: `${statement} ${verb}, in ${tasks[0].title}`,
    to: addressOf(tasks[0]),
    label: "Weitermachen",
  };
}

/** @param {Answers} answers @returns {Advice} */
function toExam(answers) {
  const [{ page }] = FINAL;
  if (FINAL.some((task) => answers.has(ticksKey(task)))) {
    const next = "nachlesen, wo dir Punkte fehlen";
    const past = "Du hast in der Probeklausur Punkte abgehakt.";
    return { past, next, to: address(page, "#auswertung"), label: "Zur Auswertung" };
  }
  const next = `die Probeklausur, ${FINAL[0].title} bis ${FINAL[FINAL.length - 1].title}`;
  return { past: READY, next, to: address(page), label: "Zur Probeklausur" };
}

/** @param {Answers} answers @returns {Advice | undefined} */
function advice(answers) {
  const missing = missingSkills(answers);
  const step = nextStep(answers);
  const isReady = SKILLS.length ? !missing.length : !step;
  if (isReady && FINAL.length) return toExam(answers);
  if (step) return toStep(step, answers);
  return missing.length ? toSkill(missing) : undefined;
}

/** @param {Answers} answers @param {boolean} onLernweg */
function nextThing(answers, onLernweg) {
  const advised = advice(answers);
  if (!advised) return [element("p", {}, "Du hast den ganzen Lernweg geschafft.")];
  const { past, next, to, label } = advised;
  const dots = STEPS.map((step) => dot(stepStanding(step, answers)));
  const parts = past ? [element("p", { className: "dots" }, ...dots), element("p", {}, past)] : [];
  const whole = onLernweg ? [] : [" ", link("Zum ganzen Lernweg", address(LERNWEG))];
  return [
    ...parts,
    element("p", {}, past ? "Als Nächstes: " : "Zuerst: ", element("strong", {}, next)),
    element("p", {}, link(label, to, "onward"), ...whole),
  ];
}

/** @param {Answers} answers */
function recallToday(answers) {
  const items = recall(answers);
  if (!items.length) return [];
  if (items.every(({ done }) => done))
    return [element("p", { className: "recall" }, "Für heute hast du alles wiederholt.")];
  const lines = items.map((item) => {
    const words = element("span", { className: "visually-hidden" }, item.done ? " geschafft" : "");
    return element(
      "li",
      {},
      dot({ state: item.done ? "done" : "open" }),
      " ",
      recallLink(item),
      words,
    );
  });
  const title = element(
    "p",
    {},
    element("strong", {}, "Heute zuerst wiederholen"),
    " (etwa fünf Minuten):",
  );
  return [element("div", { className: "recall" }, title, element("ul", {}, ...lines))];
}

/** @returns {(answers: Answers) => void} */
export function showOverview() {
  const box = document.querySelector(".standing");
  if (!box || !STEPS.length) return () => {};
  const onLernweg = DOCUMENTATION_OPTIONS.pagename === LERNWEG;
  const invitation = [...box.childNodes];
  return (answers) => {
    const begun = STEPS.some(({ tasks }) =>
      tasks.some((task) => standing(task, answers).state !== "open"),
    );
    const next = begun || onLernweg ? nextThing(answers, onLernweg) : invitation;
    box.replaceChildren(...recallToday(answers), ...next);
  };
}
