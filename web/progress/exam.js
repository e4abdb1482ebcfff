// Fills the exam's table "Auswertung" with the ticked points, and says what to read again.
import { element } from "../dom.js";
import { tr } from "../language.js";
import { FINAL } from "./route.js";
import { earned, PART, pointsOf, schemes, score } from "./scheme.js";

const MOST_LINKS = 5; // the table has the others

/**
 * A row's first cell links its task and may name a part, as in "K.2 (a)".
 * @param {HTMLTableRowElement} row
 */
function readRow(row) {
  const [first, points, reading] = row.cells;
  const name = first.querySelector("a")?.hash.slice(1) ?? "";
  const part = PART.exec(first.textContent)?.[1];
  const ticks = (schemes.get(name) ?? []).filter((each) => !part || each.part === part);
  const isFinal = FINAL.some((task) => task.name === name);
  return {
    row,
    task: first.querySelector("a")?.textContent,
    points,
    ticks,
    isFinal,
    links: [...reading.querySelectorAll("a")],
  };
}

/** @typedef {ReturnType<typeof readRow>} Row */

/** @param {Row} row */
const isWeak = ({ ticks }) => 2 * earned(ticks) <= pointsOf(ticks);

/** @param {string} scope @param {Row[]} rows */
function result(scope, rows) {
  const ticks = rows.flatMap((row) => row.ticks);
  const words = tr("{scope}: {earned} von {points} Punkten, selbst bewertet.", {
    scope,
    ...score(ticks),
  });
  return element("p", {}, element("strong", {}, words));
}

/** They count as zero points, which may not be meant. @param {Row[]} rows */
function unmarked(rows) {
  const marked = rows.filter(({ ticks }) => earned(ticks)).map(({ task }) => task);
  const tasks = [...new Set(rows.map(({ task }) => task))].filter((task) => !marked.includes(task));
  return tasks.length
    ? [
        element(
          "p",
          {},
          tr("Noch nichts abgehakt hast du in {tasks}.", { tasks: tasks.join(", ") }),
        ),
      ]
    : [];
}

/** @param {HTMLAnchorElement} link */
function copyOf(link) {
  const remark = link.hreflang ? tr("{link} (auf Deutsch)", { link: "" }) : "";
  return [link.cloneNode(true), remark];
}

/** Where the most points were lost. @param {Row[]} weak */
function reading(weak) {
  if (!weak.length)
    return [element("p", {}, tr("In jedem Teil hast du mehr als die Hälfte der Punkte."))];
  const lost = (/** @type {Row} */ { ticks }) => pointsOf(ticks) - earned(ticks);
  const worstFirst = weak.toSorted((a, b) => lost(b) - lost(a)).flatMap((row) => row.links);
  const links = [...new Map(worstFirst.map((each) => [each.href, each])).values()];
  const items = links.slice(0, MOST_LINKS).map((each) => element("li", {}, ...copyOf(each)));
  return [element("p", {}, tr("Lies zuerst noch einmal:")), element("ul", {}, ...items)];
}

/** @returns {() => void} */
export function showResult() {
  const table = document.querySelector("#auswertung table");
  if (!(table instanceof HTMLTableElement)) return () => {};
  const all = [...table.tBodies[0].rows].map(readRow).filter(({ ticks }) => ticks.length);
  const box = element("div", { className: "standing d-print-none" });
  document.querySelector("#auswertung > h2")?.after(box);
  return () => {
    const beyond = all.some(({ isFinal, ticks }) => !isFinal && earned(ticks));
    const lecture = all.filter(({ isFinal }) => isFinal);
    const counted = all.some(({ ticks }) => earned(ticks)) ? (beyond ? all : lecture) : [];
    for (const each of all) {
      const own = tr("{earned} von {points}", score(each.ticks));
      each.points.replaceChildren(counted.includes(each) ? own : `${pointsOf(each.ticks)}`);
      each.row.classList.toggle("weak", counted.includes(each) && isWeak(each));
    }
    box.replaceChildren();
    if (counted.length && lecture.length) box.append(result(tr("Nur die Vorlesung"), lecture));
    if (beyond) box.append(result(tr("Alle Aufgaben"), all));
    if (counted.length) box.append(...unmarked(counted), ...reading(counted.filter(isWeak)));
  };
}
