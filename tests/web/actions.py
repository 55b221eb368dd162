"""What a visitor does on the page."""

from playwright.sync_api import expect


def upload(page, *paths):
    page.set_input_files("#files input[type=file]", paths)
    expect(page.locator("#file-list")).to_contain_text(paths[-1].name)


def open_card(page, name):
    card = page.locator(f'[data-card="{name}"]')
    card.locator("details").evaluate("details => details.open = true")
    return card


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def type_text(page, text):
    page.fill("#text textarea", text)
    page.wait_for_selector("#page[aria-busy=false]")


def row(page, scheme, model=None):
    return page.locator(f'[data-scheme="{scheme}"]' + (f'[data-model="{model}"]' if model else ""))


def opened(page, scheme, model=None):
    """The row with its details and its settings open."""
    found = row(page, scheme, model).and_(page.locator(".scheme")).first
    if found.locator(".title").get_attribute("aria-expanded") == "false":
        found.locator(".title").click()
    expect(found.locator(".details")).to_be_visible()
    found.locator("details").evaluate_all("all => all.forEach((details) => (details.open = true))")
    return found


def show_row(page, scheme):
    page.get_by_text("Choose rows").click()
    page.locator(f'#picker input[data-key$="show/{scheme}"]').first.check()
    page.get_by_text("Choose rows").click()
    expect(page.locator("#picker")).to_have_count(0)


def choose(page, field, option):
    page.locator(f"{field} select").select_option(label=option)


def ids(page, scheme, model=None):
    return row(page, scheme, model).locator(".ids")


def drop_corpus(page, path):
    open_tab(page, "Corpus")
    page.set_input_files("#corpus input[type=file]", path)
    expect(page.locator("#corpus-preview")).to_contain_text(f"{path.name} is read as")


def measure(page):
    page.click("#measure")
    expect(page.locator("#coverage-summary")).to_be_visible()


def download(page, selector):
    with page.expect_download() as started:
        page.click(selector)
    return started.value.path().read_bytes().decode()
