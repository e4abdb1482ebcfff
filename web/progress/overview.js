// The one thing to do next, on the front page and at the top of the Lernweg.
import { element } from "../dom.js";
import { tr } from "../language.js";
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
  WORDS,
} from "./standing.js";

/** @typedef {import("./standing.js").Answers} Answers */
/** @typedef {{past: string, next: string, to: URL, label: string}} Advice */

const READY = tr("Du bist bereit: Unter „Was du kannst“ ist jedes Feld abgehakt.");

/** @param {import("./route.js").Step} step @param {Answers} answers @returns {Advice} */
function toStep(step, answers) {
  const name = tr("Schritt {number}, {title}", { number: step.number, title: step.title });
  const beginning = STEPS.every((each) => stepStanding(each, answers).state === "open");
  const past = beginning ? "" : tr("Du hast {progress}.", { progress: stepsDone(answers) });
  const task = step.tasks.find((each) => stateInStep(each, step, answers) !== "done");
  if (task && stepStanding(step, answers).state === "begun")
    return { past, next: `${name}: ${task.title}`, to: addressOf(task), label: tr("Weitermachen") };
  return {
    past,
    next: tr("{step} (etwa {minutes} Minuten)", { step: name, minutes: step.minutes }),
    to: address(step.page, `#${step.start}`),
    label: beginning ? tr("Beginnen") : tr("Weitermachen"),
  };
}

/** @param {import("./route.js").Skill[]} missing @returns {Advice} */
function toSkill(missing) {
  const [{ statement, verb, tasks }] = missing;
  const count = { done: SKILLS.length - missing.length, all: SKILLS.length };
  return {
    past: tr(
      "Der Abend ist geschafft. Unter „Was du kannst“ sind {done} von {all} Feldern abgehakt.",
      count,
    ),
    next: tr("{statement} {verb}, in {task}", { statement, verb, task: tasks[0].title }),
    to: addressOf(tasks[0]),
    label: tr("Weitermachen"),
  };
}

/** @param {Answers} answers @returns {Advice} */
function toExam(answers) {
  const [{ page }] = FINAL;
  if (FINAL.some((task) => answers.has(ticksKey(task)))) {
    const next = tr("nachlesen, wo dir Punkte fehlen");
    const past = tr("Du hast in der Probeklausur Punkte abgehakt.");
    return { past, next, to: address(page, "#auswertung"), label: tr("Zur Auswertung") };
  }
  const range = { first: FINAL[0].title, last: FINAL[FINAL.length - 1].title };
  const next = tr("die Probeklausur, {first} bis {last}", range);
  return { past: READY, next, to: address(page), label: tr("Zur Probeklausur") };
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
  if (!advised) return [element("p", {}, tr("Du hast den ganzen Lernweg geschafft."))];
  const { past, next, to, label } = advised;
  const dots = STEPS.map((step) => dot(stepStanding(step, answers)));
  const parts = past ? [element("p", { className: "dots" }, ...dots), element("p", {}, past)] : [];
  const whole = onLernweg ? [] : [" ", link(tr("Zum ganzen Lernweg"), address(LERNWEG))];
  return [
    ...parts,
    element("p", {}, past ? tr("Als Nächstes:") : tr("Zuerst:"), " ", element("strong", {}, next)),
    element("p", {}, link(label, to, "onward"), ...whole),
  ];
}

/** @param {Answers} answers */
function recallToday(answers) {
  const items = recall(answers);
  if (!items.length) return [];
  if (items.every(({ done }) => done))
    return [element("p", { className: "recall" }, tr("Für heute hast du alles wiederholt."))];
  const lines = items.map((item) => {
    const words = element(
      "span",
      { className: "visually-hidden" },
      item.done ? ` ${WORDS.done}` : "",
    );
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
    element("strong", {}, tr("Heute zuerst wiederholen")),
    " ",
    tr("(etwa fünf Minuten):"),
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
