// Builds elements. Strings become text nodes, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => unknown} onclick */
export const button = (label, onclick, className = "") =>
  element("button", { type: "button", className: `live-button ${className}`, onclick }, label);

/** @param {string} name @param {string} text @param {string} type */
export function saveFile(name, text, type) {
  element("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

/** Scroll to an element, even in a folded box. @param {Element} target */
export function reveal(target) {
  for (let /** @type {Element | null} */ box = target; box; box = box.parentElement) {
    if (box instanceof HTMLDetailsElement) box.open = true;
  }
  target.scrollIntoView({ block: "center" });
}
