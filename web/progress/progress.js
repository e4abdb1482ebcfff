// The Lernweg on the page: where the reader stands, and what comes next. See docs/lernweg.md.
import { allAnswers, watchAnswers } from "../exercises/answers.js";
import { showResult } from "./exam.js";
import { markBoxes, markChecklist, markSidebar } from "./marks.js";
import { showOverview } from "./overview.js";
import { rememberQuestion } from "./questions.js";
import { guideRecall } from "./recall.js";
import { tasksHere } from "./route.js";
import { offerScheme, offerTick } from "./scheme.js";

export function startProgress() {
  for (const { task, box } of tasksHere()) {
    if (task.kind === "frage") rememberQuestion(task, box);
    if (task.points) offerScheme(task, box);
    if (task.byHand) offerTick(task, box);
  }
  const views = [
    markBoxes(),
    markSidebar(),
    markChecklist(),
    showOverview(),
    guideRecall(),
    showResult(),
  ];

  function update() {
    const answers = allAnswers();
    for (const view of views) view(answers);
  }

  watchAnswers(update);
  // A tab that was left open overnight has today's recall too.
  document.addEventListener("visibilitychange", update);
  update();
}
