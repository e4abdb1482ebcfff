// Paper is white, and a printed section cannot be unfolded. A solution prints only if it is open.
addEventListener("beforeprint", () => {
  const { dataset } = document.documentElement;
  const { theme } = dataset;
  const folded = document.querySelectorAll(
    ".bd-article details:not([open], .hide, .tipp, .loesung, .aufloesung, .richtig, .falsch)",
  );
  dataset.theme = "light";
  folded.forEach((box) => box.toggleAttribute("open", true));
  const restore = () => {
    dataset.theme = theme;
    folded.forEach((box) => box.toggleAttribute("open", false));
  };
  addEventListener("afterprint", restore, { once: true });
});
