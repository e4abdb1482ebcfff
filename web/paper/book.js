// Joins the built pages into one for booktools/pdf, which keeps links inside the PDF.
import { element } from "../dom.js";
import { moveAnswersBack } from "./answers.js";
import { contents, listedHeadings } from "./contents.js";
import { leaveOutCode, leaveOutScreen, unrollFigures } from "./stills.js";

/** @typedef {{address: string, html: string, part: string}} Source */
/** @typedef {{titlePage: string, title: string, code: boolean, sources: Source[]}} Volume */

const PAGE_HEIGHT = 994; // A4 less the margins in _static/print.css, in CSS pixels
const BLOCKS =
  ".admonition, .cell, .cell_input, div.math, p, li, table, tr, dl, section, .book-contents > a";

/** Ids get their page as a prefix. @param {URL} url */
const idOf = (url) => url.pathname.split("/").pop() + (url.hash && `:${url.hash.slice(1)}`);

/** @param {Source} source @param {boolean} code */
function chapter({ address, html, part }, code) {
  const [article] = new DOMParser()
    .parseFromString(html, "text/html")
    .getElementsByClassName("bd-article");
  unrollFigures(article);
  leaveOutScreen(article);
  if (!code) leaveOutCode(article);
  for (const e of article.querySelectorAll("[id]")) e.id = idOf(new URL(`#${e.id}`, address));
  for (const link of article.querySelectorAll("a[href]")) {
    const url = new URL(link.getAttribute("href") ?? "", address);
    if (url.protocol === "file:") link.setAttribute("href", `#${idOf(url)}`);
  }
  for (const image of article.querySelectorAll("img"))
    image.src = new URL(image.getAttribute("src") ?? "", address).href;
  for (const box of article.querySelectorAll("details")) box.open = true;
  const joined = element(
    "div",
    { className: "chapter", id: idOf(new URL(address)) },
    ...article.childNodes,
  );
  joined.dataset.part = part;
  return joined;
}

/**
 * A tall box may break rather than leave a gap, and a chapter's last page gets a third of a page.
 * @param {Element} each
 */
function planBreaks(each) {
  const end = each.getBoundingClientRect().bottom;
  for (const block of each.querySelectorAll(BLOCKS)) {
    const { top, height } = block.getBoundingClientRect();
    const nearEnd = top > end - PAGE_HEIGHT / 3;
    if (height > PAGE_HEIGHT / 2.5) block.classList.add("tall");
    if (nearEnd && !block.matches(".chapter > section")) block.classList.add("tail");
  }
}

/**
 * Each chapter gets a kind of page of its own.
 * @param {HTMLElement[]} chapters
 * @param {string} title
 */
function addRunningHeads(chapters, title) {
  const left = `@top-left { content: "${CSS.escape(title)}"; }`;
  const rules = chapters.map((each, k) => {
    each.style.setProperty("page", `chapter${k}`);
    const heading = each.querySelector("h1")?.textContent.normalize("NFKC") ?? "";
    return `@page chapter${k} { ${left} @top-right { content: "${CSS.escape(heading)}"; } }`;
  });
  document.head.append(element("style", {}, ...rules));
}

/**
 * Anything before the title page would get a page of its own, and named pages need a plain flow.
 * @param {Element} box
 */
function removeAllAround(box) {
  if (box === document.body || !box.parentElement) return;
  box.parentElement.replaceChildren(box);
  box.classList.add("d-block", "m-0", "p-0");
  removeAllAround(box.parentElement);
}

/**
 * Such as a download, which does not come with the PDF.
 * @param {Element} book
 */
function unlinkWhatIsMissing(book) {
  for (const link of book.querySelectorAll("a[href^='#']")) {
    const id = link.getAttribute("href")?.slice(1) ?? "";
    if (!document.getElementById(id)) link.replaceWith(...link.childNodes);
  }
}

/**
 * MathML for screen readers is a third of the elements, and none of it reaches the PDF. That of
 * the headings stays, since the bookmarks read it.
 * @param {Element} book
 */
function removeMathML(book) {
  const unread = book.querySelectorAll("mjx-assistive-mml:not(h1 *, h2 *, .book-contents *)");
  for (const mathml of unread) mathml.remove();
}

/** @param {Volume} volume @returns {Promise<void>} */
async function joinPages({ titlePage, title, code, sources }) {
  const [book] = document.getElementsByClassName("bd-article");
  /** @type {HTMLElement[]} */
  const chapters = sources.map((source) => chapter(source, code));
  chapters.push(...moveAnswersBack(chapters));
  const cover = element("div", { className: "chapter title-page" });
  cover.innerHTML = titlePage; // escaped in book.py
  await window.MathJax.startup.promise;
  removeAllAround(book);
  book.replaceChildren(cover, ...chapters);
  for (const section of book.querySelectorAll("section")) {
    if (!section.checkVisibility()) section.remove(); // what the styles hide on paper has no page
  }
  const list = contents(chapters);
  if (code) cover.after(list);
  else cover.append(list); // short enough for the title page
  unlinkWhatIsMissing(book);
  await window.MathJax.typesetPromise([book]);
  removeMathML(book);
  await Promise.all([...book.querySelectorAll("img")].map((image) => image.decode()));
  await document.fonts.ready;
  addRunningHeads(code ? [list, ...chapters] : chapters, title);
  [...book.children].forEach(planBreaks);
}

/** @param {Record<string, number>} pages by id */
function numberPages(pages) {
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (
    document.querySelectorAll("a[data-page]")
  )) {
    link.dataset.page = `${pages[decodeURIComponent(link.hash.slice(1))]}`;
  }
}

Object.assign(window, { joinPages, listedHeadings, numberPages });
