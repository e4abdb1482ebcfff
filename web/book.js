// The script of every page of the book. It needs no Node: booktools/site/scripts.py joins it.
import { startCells } from "./cells/chapter.js";
import { startExercises } from "./exercises/exercises.js";
import { startFigures } from "./figures/figure.js";
import { coupleProofs } from "./figures/proof.js";
import "./page/download.js";
import { startEdition } from "./page/edition.js";
import "./page/folds.js";
import "./page/previews.js";
import "./page/print.js";
import "./page/theme.js";
import "./page/without-code.js";
import "./paper/exam.js";
import { startProgress } from "./progress/progress.js";
import { startWork } from "./work/dialog.js";

startFigures(document.getElementById("live-cells") ? startCells() : undefined);
coupleProofs();
startProgress();
startExercises();
startWork();
startEdition();
