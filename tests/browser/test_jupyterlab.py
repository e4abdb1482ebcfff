"""A student's session in the JupyterLab that `make lab` starts."""

import json
import os
import re
import secrets
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from booktools.sources.answering import answering
from tests import ROOT, copy_of_project

CHAPTER = "03_stabilitaet.ipynb"
# The kernel is there, and JupyterLab has got round to the last text.
READY = """() => {
  const { content, sessionContext } = window.jupyterapp?.shell.currentWidget ?? {};
  const texts = content?.node.querySelectorAll(".jp-MarkdownCell");
  return sessionContext?.session?.kernel?.status == "idle"
    && texts.length == content.widgets.filter((cell) => cell.model.type == "markdown").length
    && [...texts].every((cell) => cell.querySelector(".jp-RenderedMarkdown")?.textContent);
}"""
# JupyterLab lets the browser skip the cells that are out of view.
ALL_TEXT = """notebook => {
  const cells = [...notebook.querySelectorAll(".jp-Cell")];
  const before = cells.map(e => e.style.cssText);
  for (const cell of cells) cell.style.setProperty("content-visibility", "visible", "important");
  const text = notebook.innerText;
  cells.forEach((cell, k) => cell.style.cssText = before[k]);
  return text;
}"""
REPLACE = """(edits) => {
  for (const { sharedModel: cell } of jupyterapp.shell.currentWidget.model.cells)
    if (cell.cell_type === "code")
      for (const [old, text] of Object.entries(edits)) cell.source = cell.source.replace(old, text);
}"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return copy_of_project(tmp_path_factory.mktemp("lab") / "project")


@pytest.fixture(scope="module")
def address(project):
    """Of the chapter, in a JupyterLab on localhost with no user setup."""
    folders = "JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"
    environment = os.environ | {name: str(project.parent / name) for name in folders}
    environment["JUPYTER_TOKEN"] = token = secrets.token_hex()
    options = [
        *("--no-browser", "--ip=127.0.0.1", "--expose-app-in-browser"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, "-m", "booktools.lab", *options]
    with subprocess.Popen(command, cwd=project, env=environment) as server:
        try:
            deadline = time.monotonic() + 120
            while not (found := list(project.parent.glob("*/jpserver-*-open.html"))):
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.2)
            info = json.loads(next(found[0].parent.glob("jpserver-*.json")).read_bytes())
            yield f"{info['url']}lab/tree/{CHAPTER}?token={token}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def page(browser, address):
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(120_000)
    page.goto(address)
    page.wait_for_function(READY, polling=200)
    yield page
    page.close()


def command(page, name):
    page.evaluate("async (name) => { await jupyterapp.commands.execute(name) }", name)


def test_boxes_have_colours_and_formulas(page):
    boxes = [
        page.locator(f"[data-jupyter-id={name}]")
        for name in ("satz-13-8", "beispiel-13-7", "aufgabe-3-1")
    ]
    assert len({box.evaluate("box => box.style.borderLeftColor") for box in boxes}) == 3
    expect(boxes[0].locator("mjx-container").first).to_be_visible()
    assert page.locator("mjx-merror").count() == 0


def test_a_double_click_on_an_answer_shows_no_other(page):
    answer = page.locator(".jp-MarkdownCell", has=page.locator("summary", has_text="A: ")).first
    answer.locator("summary").dblclick()
    expect(page.locator(".jp-MarkdownCell.jp-mod-active .cm-content")).to_contain_text("A: ")
    seen = page.locator(".jp-Notebook:visible").evaluate(ALL_TEXT)
    assert "Aufgabe 3.6" in seen
    assert seen.count("Richtig.") + seen.count("Falsch.") == 1 and "def solution" not in seen


def test_numbers_and_pictures_follow_sliders_and_edits(page, project):
    outputs, pictures = page.locator(".jp-OutputArea"), page.locator(".widget-html img")

    def run_all(bound):
        command(page, "notebook:clear-all-cell-outputs")
        command(page, "notebook:run-all-cells")
        # While its element is missing, `expect` describes the whole page again and again.
        outputs.get_by_text(f"≤ δ = {bound:.4f};".replace(".", ",")).wait_for()
        outputs.get_by_text("Noch nicht gelöst").last.wait_for()
        assert page.locator("[data-mime-type$='stderr']").count() == 0
        return pictures.first.get_attribute("src")

    hinge = run_all(bound=1 / (0.01 * 219))  # δ = ρ²/(αm)
    cut = "labels => labels.filter(label => label.scrollWidth > label.clientWidth).length"
    labels = page.locator(".widget-slider .widget-label")
    assert labels.count() and not labels.evaluate_all(cut)
    page.locator(".noUi-handle").first.press("ArrowLeft")
    expect(pictures.first).not_to_have_attribute("src", hinge)

    page.evaluate(REPLACE, {"rlm.Hinge()": "rlm.Logistic()", "0.01, 219": "0.02, 100"})
    assert run_all(bound=1 / (0.02 * 100)) != hinge
    command(page, "docmanager:save")
    assert "0.02, 100" in (project / "arbeit" / CHAPTER).read_text("utf-8")
    assert "0.02, 100" not in (project / "chapters" / CHAPTER).read_text("utf-8")


def test_exercises_are_answered_wrongly_and_rightly(page):
    def answer(number, arguments):
        call = f'check("{number}"'
        asked = re.compile(rf'check\(\s*"{number}"')
        cell = page.locator(".jp-CodeCell", has=page.locator(".cm-content", has_text=asked)).last
        cell.locator(".cm-content").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(f"{call}, {arguments})")
        page.keyboard.press("ControlOrMeta+Enter")
        return cell.locator(".jp-OutputArea")

    expect(answer("3.1", 'distance="0,08", delta=2 / 25, m=8000')).to_contain_text("Noch nicht")
    expect(answer("3.1", 'distance="0,04", delta=2 / 25, m=8000')).to_contain_text("Richtig.")
    proofs = (
        each for each in answering(ROOT / "chapters" / CHAPTER).values() if each.kind == "proof"
    )
    for each in proofs:
        letter = {name: k for k, name in each.exercise.letters.items()}
        order = " ".join(letter[name] for name in each.exercise.order)
        expect(answer(each.definition.number, repr(order[::-1]))).to_contain_text("Zeile 1")
        expect(answer(each.definition.number, repr(order))).to_contain_text("Richtig")
    expect(answer("3.6", '"I B D H L E M A F"')).to_contain_text("Richtig")
    proof = answering(ROOT / "chapters" / CHAPTER)["3.6"].exercise
    steps = [each.filled for each in proof.judge.milestones]
    slip = answer("3.6", 'steps=r"""f^i(w) = f_0(w) + \\ell(w, z\') [Definition]"""')
    expect(slip).to_contain_text("Anmerkung E2")
    expect(slip.locator("img")).to_have_count(2)
    expect(answer("3.6", f"steps={steps!r}")).to_contain_text("Dein Beweis ist vollständig")
    expect(answer("3.4", 'S="0,1; 1", alpha=1, i=1, z_new="0,1; -1"')).to_contain_text("Zu knapp")
    found = answer("3.4", 'S="0,2; -1", alpha=1, i=1, z_new="3; 1"')
    expect(found).to_contain_text("Das ist ein Gegenbeispiel")
    expect(found.locator("img")).to_have_count(2)


def test_a_link_opens_another_chapter_and_then_leads_to_its_place(page):
    link = page.locator(".jp-RenderedMarkdown a:visible", has_text="Definition 13.1").first
    link.click()
    (target := page.locator("[data-jupyter-id=definition-13-1]")).wait_for()
    page.locator(".lm-TabBar-tab", has_text=CHAPTER).click()
    link.click()  # JupyterLab finds a place only in a notebook that it has rendered
    expect(target).to_be_in_viewport()
