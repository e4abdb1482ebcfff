// The mock exam, printed from the browser, has lines for who writes it.
import { element } from "../dom.js";
import { tr } from "../language.js";

const lines = [tr("Name:"), tr("Matrikelnummer:")].map((label) => element("span", {}, label));
document
  .querySelector("#probeklausur > h1")
  ?.after(element("p", { className: "name-lines d-none d-print-flex" }, ...lines));
