"""The report and the manual, read by the programs that their readers use."""

import json
import subprocess

import openpyxl
import pandas as pd
import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import crewfit

AWKWARD = '=1+1 </script><img src=x onerror="document.title=1"> {{title}}'
# The count of pixels that are not the background's, and a checksum.
PIXELS = """const view = document.getElementById("model");
const copy = Object.assign(document.createElement("canvas"), {width: 160, height: 90}).getContext("2d");
copy.drawImage(view, 0, 0, 160, 90);
const red = copy.getImageData(0, 0, 160, 90).data.filter((_, i) => i % 4 == 0);
return [red.filter((value) => value > 0 && value < 220).length, red.reduce((sum, value, i) => sum + value * i, 0)];"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    options = webdriver.ChromeOptions()
    for flag in ("headless", "no-sandbox", "no-first-run", "disable-quic", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage", "enable-unsafe-swiftshader",
                 "host-resolver-rules=MAP * ~NOTFOUND", "window-size=1200,1600",
                 f"user-data-dir={tmp_path_factory.mktemp('browser')}"):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as driver:
        yield driver


@pytest.fixture
def signed(cab):
    crewfit.load(cab).picture(size=(300, 100)).save(cab.parent / "logo.png")
    crewfit.load(cab).with_values({
        "/title": AWKWARD, "/checks/0/name": AWKWARD, "/checks/1/source": "Clause 4", "/objects/1/position/0": 0.8,
        "/report": {"author": AWKWARD, "revision": "B", "logo": "logo.png"}}).save(cab)
    return cab


def pdf_page(file, number):
    text = subprocess.check_output(["pdftotext", "-f", str(number), "-l", str(number), file, "-"], text=True)
    return " ".join(text.split())


@pytest.mark.parametrize("arguments", [["run"], ["fit", "--sample", 8]])
def test_the_page_turns_in_a_browser_and_names_stay_text(signed, command, browser, tmp_path, arguments):
    command(*arguments, signed, "--pdf", "--out", tmp_path / "out")
    browser.get((tmp_path / "out/report.html").as_uri())
    assert browser.title.startswith(AWKWARD)
    assert browser.find_element(By.CLASS_NAME, "byline").text == f"By {AWKWARD}"
    assert browser.find_element(By.CLASS_NAME, "logo").get_property("naturalWidth") > 0
    assert all(image.get_attribute("src").startswith("data:") for image in browser.find_elements(By.TAG_NAME, "img"))
    rows = [row.text for row in browser.find_elements(By.CLASS_NAME, "requirement")]
    assert ["assumption" in row for row in rows if row.startswith(AWKWARD)] == [True]
    assert ["Source: Clause 4" in row for row in rows if row.startswith("head")] == [True]
    before = WebDriverWait(browser, 60).until(lambda _: (seen := browser.execute_script(PIXELS))[0] > 500 and seen)
    canvas = browser.find_element(By.ID, "model")
    browser.execute_script("arguments[0].scrollIntoView()", canvas)
    webdriver.ActionChains(browser).drag_and_drop_by_offset(canvas, 150, 0).perform()
    after = browser.execute_script(PIXELS)
    assert after[0] > 500 and after[1] != before[1]
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0

    first = pdf_page(tmp_path / "out/report.pdf", 1)
    assert f"By {AWKWARD} Revision B" in first and "Who is left out" in first and "Source:" not in first
    assert "Source: Clause 4" in pdf_page(tmp_path / "out/report.pdf", 2)


def test_a_workbook_has_the_figures_of_the_results_and_no_formula(signed, command, tmp_path):
    results = json.loads(command("run", signed, "--json", "--out", tmp_path / "run"))
    checks = pd.read_excel(tmp_path / "run/results.xlsx", "Requirements")
    assert list(checks["Requirement"]) == [AWKWARD, "head"]
    assert list(checks["Margin"] / 1000) == pytest.approx([check["margin"] for check in results["checks"]])
    command("fit", signed, "--sample", 8, "--units", "in", "--out", tmp_path / "fit")
    people = pd.read_excel(tmp_path / "fit/results.xlsx", "People")
    in_metres = list(pd.read_csv(tmp_path / "fit/people.csv")["head"])
    assert list(people["head: margin (in)"] * 0.0254) == pytest.approx(in_metres, abs=1e-4)
    for folder in ("run", "fit"):
        cells = [cell for sheet in openpyxl.load_workbook(tmp_path / folder / "results.xlsx")
                 for row in sheet for cell in row]
        assert AWKWARD in [cell.value for cell in cells]
        assert "f" not in {cell.data_type for cell in cells}


@pytest.mark.parametrize("content, why", [(None, "was not found"), (b"<svg/>", "is not a PNG or JPEG"),
                                          (b"\x89PNG" + bytes(11_000_000), "is over 10 MB")],
                         ids=["missing", "another kind", "huge"])
def test_a_bad_logo_is_named_and_the_report_is_written(cab, command, tmp_path, content, why):
    crewfit.load(cab).with_values({"/report": {"logo": "our logo.png"}}).save(cab)
    if content is not None:
        (cab.parent / "our logo.png").write_bytes(content)
    command("run", cab, "--out", tmp_path / "out")
    assert f"The logo our logo.png {why}" in (tmp_path / "out/report.html").read_text()


def test_the_manual_is_searched_from_the_disk(browser):
    browser.get((crewfit.EXAMPLES.parent / "manual/index.html").as_uri())
    browser.find_element(By.NAME, "q").send_keys("dask cluster\n")
    found = WebDriverWait(browser, 60).until(lambda _: browser.find_elements(By.CSS_SELECTOR, "article a"))
    found[0].click()
    assert browser.current_url.endswith("python.html#on-a-cluster")
