// A proof on three rungs: order its lines, fill its gaps, write it. Only the last one proves it.
import { button, element } from "../../dom.js";
import { tr } from "../../language.js";
import { address, link, STEPS } from "../../progress/route.js";
import { rungOf } from "../../progress/standing.js";
import { fold } from "../parts.js";
import { orderingForm } from "../proof.js";
import { gapsForm } from "./gaps.js";
import { sheetForm } from "./sheet.js";

/**
 * @typedef {import("./lines.js").Exercise & {
 *   goal: string,
 *   milestones: {line: string, hint: string}[],
 *   ordering: Omit<import("../proof.js").Ordering, "number" | "anchor"> | null,
 *   orderingMessages: Record<string, string>,
 * }} Written
 */

/** @param {Written} exercise @param {Element} task @param {import("../answers.js").Answer} answer */
export function askWritten(exercise, task, answer) {
  /** @type {{rung: number, mark: HTMLElement, box: HTMLDetailsElement}[]} */
  const rungs = [];

  /** @param {number} rung @param {string} title @param {(earned: () => object) => HTMLElement} build */
  function add(rung, title, build) {
    const earned = () => ({ rung: Math.max(rung, rungOf(answer.state)), solved: rung === 3 });
    const mark = element("span", { className: "written-passed" });
    const label = exercise.milestones.length ? tr("Stufe {rung}: {title}", { rung, title }) : title;
    const box = fold(element("span", {}, label, mark), build(earned));
    box.name = `${exercise.anchor}-rung`; // one at a time, or a lower one could be copied from
    box.classList.add(`rung-${rung}`);
    rungs.push({ rung, mark, box });
    task.append(box);
  }

  /**
   * The next step of the Lernweg if that asks for no more than this rung, or else the next rung.
   * @param {number} passed
   */
  function onward(passed) {
    const step = STEPS.find(
      ({ rung, tasks }) => rung === passed && tasks.some(({ name }) => name === exercise.anchor),
    );
    const next = step && STEPS[step.number];
    if (next) {
      const to = address(next.page, `#${next.start}`);
      return [
        tr("Für den Lernweg genügt hier diese Stufe."),
        " ",
        link(
          tr("Weiter mit Schritt {number}: {title}", { number: next.number, title: next.title }),
          to,
        ),
      ];
    }
    const climb = () => {
      const box = rungs.find(({ rung }) => rung > passed)?.box;
      box?.toggleAttribute("open", true);
      box?.querySelector("summary")?.focus();
    };
    return [button(tr("Weiter mit Stufe {rung}", { rung: passed + 1 }), climb)];
  }

  function showPassed() {
    for (const { rung, mark } of rungs) {
      mark.textContent = rung === rungOf(answer.state) ? ` ${tr("✓ erreicht")}` : "";
    }
  }

  /** Work that is begun comes first; a link to the exercise opens the next rung. */
  function open() {
    const { state } = answer;
    const begun = [state.order?.length, state.gaps?.length, state.steps?.length || state.draft];
    const isTarget = location.hash === `#${exercise.anchor}`;
    const next = rungs.find(({ rung }) => rung > rungOf(state));
    const chosen = rungs.findLast(({ rung }) => begun[rung - 1] && rung > rungOf(state));
    const needsLast = begun[2] || exercise.withheld;
    const shown = chosen ?? (isTarget ? next : undefined) ?? (needsLast && rungs.at(-1));
    if (shown) shown.box.open = true;
  }

  const { number, anchor, ordering, orderingMessages } = exercise;
  if (ordering) {
    add(1, tr("Zeilen ordnen"), (earned) =>
      orderingForm({ number, anchor, ...ordering }, orderingMessages, answer, earned, () =>
        onward(1),
      ),
    );
  }
  if (exercise.milestones.length)
    add(2, tr("Lücken füllen"), (earned) => gapsForm(exercise, answer, earned, () => onward(2)));
  add(3, tr("Selbst schreiben"), (earned) => sheetForm(exercise, answer, earned));
  answer.onChange = showPassed;
  addEventListener("hashchange", () => location.hash === `#${anchor}` && open());
  showPassed();
  open();
}
