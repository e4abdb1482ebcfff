// A link into a fold, or to its heading, opens it.

/** @param {string} hash */
function unfold(hash) {
  const id = new URLSearchParams(`id=${hash.slice(1)}`).get("id"); // decodes whatever it is given
  const target = document.getElementById(id ?? "");
  if (!target) return;
  const section = target.matches("section > span:empty") ? target.parentElement : target; // its further anchors
  const closed = [...document.querySelectorAll(".bd-article details:not([open])")].filter(
    (box) => box.contains(target) || (box.matches(".fold") && box.parentElement === section),
  );
  for (const box of closed) box.toggleAttribute("open", true);
  if (closed.length) target.scrollIntoView({ behavior: "instant" });
}

unfold(location.hash);
addEventListener("hashchange", () => unfold(location.hash));
// The address may have that anchor already, and the fold have been closed since.
addEventListener("click", ({ target, defaultPrevented }) => {
  const link = target instanceof Element ? target.closest("a") : null;
  if (link?.href === location.href && !defaultPrevented) unfold(link.hash);
});
