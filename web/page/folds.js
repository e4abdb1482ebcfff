// A link into a fold, or to its heading, opens it.
import { onArrival } from "./arrival.js";

function unfold() {
  // Unlike decodeURIComponent, this decodes whatever it is given.
  const id = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id");
  const target = document.getElementById(id ?? "");
  if (!target) return;
  const isFurtherAnchor = target.matches("section > span:empty");
  const section = isFurtherAnchor ? target.parentElement : target;
  const closed = [...document.querySelectorAll(".bd-article details:not([open])")].filter(
    (box) => box.contains(target) || (box.matches(".fold") && box.parentElement === section),
  );
  for (const box of closed) box.toggleAttribute("open", true);
  if (closed.length) target.scrollIntoView({ behavior: "instant" });
}

unfold();
onArrival(unfold);
