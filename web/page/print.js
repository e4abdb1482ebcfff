// Paper is white, and a printed box cannot be unfolded.
addEventListener("beforeprint", () => {
  const { dataset } = document.documentElement;
  const { theme } = dataset;
  const folded = document.querySelectorAll(".bd-article details:not([open])");
  dataset.theme = "light";
  folded.forEach((box) => box.toggleAttribute("open", true));
  const restore = () => {
    dataset.theme = theme;
    folded.forEach((box) => box.toggleAttribute("open", false));
  };
  addEventListener("afterprint", restore, { once: true });
});
