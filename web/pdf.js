// Joins the built pages into one for booktools/pdf, which keeps links inside the PDF.

/** @typedef {{address: string, html: string, part: string}} Source */
/** @typedef {{id: string, title: string, level: number, part: string}} Heading */

const PAGE_HEIGHT = 994; // A4 less the margins in _static/print.css, in CSS pixels

/** @param {string} tag @param {object} properties */
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Ids get their page as a prefix. @param {URL} url */
const idOf = (url) => url.pathname.split("/").pop() + (url.hash && `:${url.hash.slice(1)}`);

/** @param {Source} source */
function chapter({ address, html, part }) {
  const [article] = new DOMParser().parseFromString(html, "text/html").getElementsByClassName("bd-article");
  article.querySelectorAll("script, .headerlink, .toctree-wrapper").forEach((e) => e.remove());
  for (const e of article.querySelectorAll("[id]")) e.id = idOf(new URL(`#${e.id}`, address));
  for (const link of article.querySelectorAll("a[href]")) {
    const url = new URL(link.getAttribute("href") ?? "", address);
    if (url.protocol === "file:") link.setAttribute("href", `#${idOf(url)}`);
  }
  for (const image of article.querySelectorAll("img")) image.src = new URL(image.getAttribute("src") ?? "", address).href;
  for (const box of article.querySelectorAll("details")) box.open = true;
  const joined = element("div", { className: "chapter", id: idOf(new URL(address)) });
  joined.dataset.part = part;
  joined.append(...article.childNodes);
  return joined;
}

/** A list of the parts, chapters and sections, whose page numbers are filled in later. @param {HTMLElement[]} chapters */
function contents(chapters) {
  const list = element("div", { className: "chapter book-contents", id: "inhalt" });
  list.append(element("h1", { textContent: "Inhalt" }));
  for (const [k, each] of chapters.entries()) {
    const { part } = each.dataset;
    if (part && part !== chapters[k - 1]?.dataset.part) list.append(element("h2", { textContent: part }));
    for (const heading of each.querySelectorAll(":is(section, .fold > summary) > :is(h1, h2)")) {
      const href = `#${heading.closest("section")?.id}`;
      const link = list.appendChild(element("a", { className: heading.localName.replace("h", "level-"), href }));
      link.dataset.part = part;
      link.append(element("span", { innerHTML: heading.innerHTML }));
    }
  }
  return list;
}

/** A tall box may break rather than leave a gap, and a chapter's last page gets a third of a page. @param {Element} each */
function planBreaks(each) {
  const end = each.getBoundingClientRect().bottom;
  for (const block of each.querySelectorAll(".admonition, .cell, .cell_input, div.math, p, li, tr, dl, section, .book-contents > a")) {
    const { top, height } = block.getBoundingClientRect();
    if (height > PAGE_HEIGHT / 2.5) block.classList.add("tall");
    if (top > end - PAGE_HEIGHT / 3 && !block.matches(".chapter > section")) block.classList.add("tail");
  }
}

/** @param {Source[]} sources @returns {Promise<void>} */
async function joinPages(sources) {
  const [book] = document.getElementsByClassName("bd-article");
  const [front, ...chapters] = sources.map(chapter);
  await window.MathJax.startup.promise;
  book.replaceChildren(front, contents(chapters), ...chapters);
  for (const link of book.querySelectorAll("a[href^='#']")) {
    // Such as a download, which does not come with the PDF.
    if (!document.getElementById(link.getAttribute("href")?.slice(1) ?? "")) link.replaceWith(...link.childNodes);
  }
  await window.MathJax.typesetPromise([book]);
  await Promise.all([...book.querySelectorAll("img")].map((image) => image.decode()));
  await document.fonts.ready;
  [...book.children].forEach(planBreaks);
}

const entries = () => /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll(".book-contents > a")]);

/** @returns {Heading[]} */
const listedHeadings = () =>
  entries().map((link) => ({
    id: link.hash.slice(1),
    title: link.textContent.normalize("NFKC"),
    level: link.matches(".level-1") ? 1 : 2,
    part: link.dataset.part ?? "",
  }));

/** @param {number[]} numbers */
const numberContents = (numbers) => entries().forEach((link, k) => (link.dataset.page = `${numbers[k]}`));

Object.assign(window, { joinPages, listedHeadings, numberContents });
