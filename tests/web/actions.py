"""What a visitor does on the page."""

from playwright.sync_api import expect


def upload(page, *paths):
    page.set_input_files("#files input[type=file]", paths)
    expect(page.locator("#file-list")).to_contain_text(paths[-1].name)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def type_text(page, text):
    page.fill("#text textarea", text)


def row(page, scheme):
    return page.locator(f'[data-scheme="{scheme}"]')


def choose(page, dropdown, option):
    page.click(f"{dropdown} input")
    page.locator(dropdown).get_by_role("option", name=option, exact=True).click()


def download(page, selector):
    with page.expect_download() as started:
        page.click(selector)
    return started.value.path().read_bytes().decode()
