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

/** Where the first click of a double click landed. @type {EventTarget[]} */
let firstClicked = [];
addEventListener(
  "click",
  (event) => {
    if (event.detail === 1) firstClicked = event.composedPath();
  },
  { capture: true },
);

/**
 * A button that slides under the pointer in the middle of a double click was not meant.
 * @param {string} label @param {() => unknown} action
 */
export function button(label, action, className = "") {
  const made = element("button", { type: "button", className: `live-button ${className}` }, label);
  made.onclick = ({ detail: clicks }) => {
    if (clicks < 2 || firstClicked.includes(made)) action();
  };
  return made;
}

/** @param {string} name @param {string} text @param {string} type */
export function saveFile(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
}

/** Scroll to an element, even in a folded box. @param {Element} target */
export function reveal(target) {
  for (let /** @type {Element | null} */ box = target; box; box = box.parentElement) {
    if (box instanceof HTMLDetailsElement) box.open = true;
  }
  target.scrollIntoView({ block: "center" });
}
