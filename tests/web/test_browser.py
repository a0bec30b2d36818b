"""`listcrawl serve` in real Chromium."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from listcrawl.segment import METHODS
from listcrawl.store import open_database
from listcrawl.store.runs import start_run
from tests.support.browser import chromium, resize, serving
from tests.support.coast import fill, store, table

MARKUP = "<img src=x onerror=\"document.title='run'\">"


@pytest.fixture(scope="module")
def browser():
    with chromium() as driver:
        yield driver


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    path = str(tmp_path_factory.mktemp("site") / "listcrawl.db")
    with open_database(path) as db, start_run(db, "harvest", "harvest " + "long/" * 50):
        fill(db)
        store(db, "W" * 200, table(MARKUP, "a b", (MARKUP, "w" * 300)))
    with serving(path) as address:
        yield address


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
    return browser.execute_script(script, selector)


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


def tab_to(browser, label):
    for _ in range(40):
        press(browser, Keys.TAB)
        if browser.switch_to.active_element.accessible_name.startswith(label):
            return
    pytest.fail(f"the Tab key never reaches {label!r}")


def enter_and_arrive_at(browser, ending):
    press(browser, Keys.ENTER)
    script = "return document.readyState == 'complete' && location.href.endsWith(arguments[0])"
    WebDriverWait(browser, 120, 0.1).until(lambda _: browser.execute_script(script, ending))


def open_focused(browser, address):
    browser.get(address)
    script = "return document.activeElement.autofocus"
    WebDriverWait(browser, 120, 0.1).until(lambda _: browser.execute_script(script))


def test_from_a_search_to_a_sorted_table_by_keyboard(browser, site):
    resize(browser, 1200, 800)
    open_focused(browser, site)
    press(browser, "box office")
    enter_and_arrive_at(browser, "min_confidence=")
    tab_to(browser, "Heron Hill › Reception")
    enter_and_arrive_at(browser, "/tables/2")
    tab_to(browser, "gross")
    enter_and_arrive_at(browser, "sort=gross")
    assert texts(browser, "tbody td:nth-child(3)") == ["$75", "€900", "$1,200.50"]
    assert texts(browser, "[aria-sort=ascending] span") == ["gross"]
    assert texts(browser, "td.line")[0] == "The Salt Road – $75"
    marks = browser.find_elements("css selector", "mark")
    colours = [mark.value_of_css_property("background-color") for mark in marks]
    assert colours[0] != colours[1]
    assert colours == colours[:2] * 3
    tab_to(browser, "Heron Hill › Filmography")
    enter_and_arrive_at(browser, "/tables/1")


def test_pasting_a_list(browser, site):
    open_focused(browser, f"{site}/paste")
    press(browser, "1987 - Salt\n1991 - Orchard\n1996 - Haar")
    tab_to(browser, "Cut")
    enter_and_arrive_at(browser, "#answer")
    assert {"1987", "Salt"} <= set(texts(browser, "mark"))
    assert all(method in texts(browser, "#answer")[0] for method in METHODS)


@pytest.mark.parametrize(
    "path", ["/", "/?language=en", "/tables/6", "/tables/7", "/paste", "/runs"]
)
def test_a_page_fits_a_phone_and_loads_nothing_foreign(browser, site, path):
    resize(browser, 360, 740)
    browser.get(site + path)
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    loaded = browser.execute_script("return performance.getEntriesByType('resource')")
    assert loaded
    assert all(entry["name"].startswith(f"{site}/static/") for entry in loaded)
    assert texts(browser, "img, script") == []
    assert browser.get_log("browser") == []
