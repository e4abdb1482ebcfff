// The printed list of parts, chapters and sections.
import { element } from "../dom.js";
import { tr } from "../language.js";

/** @typedef {{id: string, title: string, level: number, part: string}} Heading */

/** A link that ends in its target's page number, once a print has shown it.
 * @param {Element} target @param {(Node | string)[]} text */
export function pageLink(target, ...text) {
  const link = element("a", { href: `#${target.id}` }, ...text);
  link.dataset.page = "0";
  return link;
}

/** @param {HTMLElement[]} chapters */
export function contents(chapters) {
  const list = element(
    "div",
    { className: "chapter book-contents" },
    element("h1", {}, tr("Inhalt")),
  );
  for (const [k, each] of chapters.entries()) {
    const part = each.dataset.part ?? "";
    if (part && part !== chapters[k - 1]?.dataset.part) list.append(element("h2", {}, part));
    for (const heading of each.querySelectorAll(":is(section, .fold > summary) > :is(h1, h2)")) {
      heading.id = `${heading.closest("section")?.id}:title`; // its section may begin a page earlier
      const link = pageLink(heading, element("span", { innerHTML: heading.innerHTML }));
      link.className = heading.localName.replace("h", "level-");
      link.dataset.part = part;
      list.append(link);
    }
  }
  return list;
}

/** @returns {Heading[]} */
export const listedHeadings = () =>
  [
    .../** @type {NodeListOf<HTMLAnchorElement>} */ (
      document.querySelectorAll(".book-contents > a")
    ),
  ].map((link) => ({
    id: decodeURIComponent(link.hash.slice(1)),
    title: link.textContent.normalize("NFKC"),
    level: link.matches(".level-1") ? 1 : 2,
    part: link.dataset.part ?? "",
  }));
