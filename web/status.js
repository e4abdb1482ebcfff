// A strip that stays in view: what Python is doing, and what went wrong.
import { button, element } from "./dom.js";
import { tr } from "./language.js";

const PATIENCE = 600; // ms; quicker work is not worth a message
const READING_TIME = 5000; // ms

const strip = element("div", { className: "live-status", role: "status" });
/** @type {Map<string, HTMLElement>} */
const rows = new Map();

/** For a page that keeps room for the strip. @param {Element} container */
export const placeIn = (container) => container.prepend(strip);

/**
 * Replace the row on a topic. Without content it goes.
 * @param {string} topic @param {(Node | string)[]} content
 */
export function show(topic, ...content) {
  if (!strip.isConnected) document.body.append(strip);
  rows.get(topic)?.remove();
  if (content.length === 0) return;
  const row = element("div", {}, ...content);
  rows.set(topic, row);
  strip.append(row);
}

/**
 * A row that stays until it is closed.
 * @param {string} topic @param {string} message @param {Node[]} actions
 */
export function tell(topic, message, ...actions) {
  const close = button(tr("Schließen"), () => show(topic));
  show(topic, element("span", {}, message), ...actions, close);
}

/** A row that goes by itself. @param {string} topic @param {string} message */
export function mention(topic, message) {
  show(topic, message);
  const row = rows.get(topic);
  setTimeout(() => row?.remove(), READING_TIME);
}

/** @param {string} topic @param {string} message @param {() => unknown} [retry] */
export function warn(topic, message, retry) {
  if (!retry) return tell(topic, message);
  const again = button(tr("Erneut versuchen"), () => {
    show(topic);
    retry();
  });
  tell(topic, message, again);
}

/** Shows a bar, and returns the function that moves it. @param {() => void} stop */
export function loading(stop) {
  const bar = element("progress", { value: 0, ariaLabel: tr("Fortschritt") });
  const label = element("span", {}, tr("Python wird geladen …"));
  show("python", label, bar, button(tr("Abbrechen"), stop));
  return (/** @type {number} */ share) => {
    if (share < 1) {
      bar.value = share;
    } else {
      bar.removeAttribute("value");
      label.textContent = tr("Python startet …");
    }
  };
}

let jobs = 0;
let timer = 0;

/** Offer to stop work that lasts. @template T @param {Promise<T>} work @param {() => void} stop */
export async function working(work, stop) {
  const offer = () =>
    show("work", element("span", {}, tr("Python rechnet …")), button(tr("Stopp"), stop));
  if (jobs === 0) timer = setTimeout(offer, PATIENCE);
  jobs += 1;
  try {
    return await work;
  } finally {
    jobs -= 1;
    if (jobs === 0) {
      clearTimeout(timer);
      show("work");
    }
  }
}
