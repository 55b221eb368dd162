"""The link to a comparison, and the two languages."""

from playwright.sync_api import expect

from tests.web.actions import ids, type_text, upload


def test_a_link_opens_its_text_and_rows_and_a_reload_keeps_later_typing(visit, address):
    with visit(f"{address}#text=HELLO&rows=bpe,cjkchar+bpe") as page:
        expect(page.locator(".scheme")).to_have_count(2)
        expect(ids(page, "bpe")).to_have_text("129 71 19")
        type_text(page, "A&B #1")
        link = page.get_attribute("#copy-link", "data-copy")
        page.reload()
        expect(page.locator("#text textarea")).to_have_value("A&B #1")
    with visit(address + link) as other:
        expect(other.locator("#text textarea")).to_have_value("A&B #1")
        expect(other.locator(".scheme")).to_have_count(2)


def test_a_link_leaves_a_way_back_to_the_visitors_own_model(page, address, write):
    upload(page, write("好 0\n你 1\n"))
    type_text(page, "你好")
    expect(ids(page, "cjkchar")).to_have_text("1 0")
    page.goto(f"{address}#text=HELLO&rows=bpe")
    expect(ids(page, "bpe")).to_have_text("129 71 19")
    page.reload()
    page.click("#leave-link")
    expect(page.locator("#text textarea")).to_have_value("你好")
    expect(ids(page, "cjkchar")).to_have_text("1 0")


def test_each_visitor_has_a_language_of_their_own(page, address):
    with page.context.browser.new_context(locale="zh-CN") as context:
        chinese = context.new_page()
        chinese.goto(address)
        expect(chinese.locator("#tab-vocab-button")).to_have_text("词表")
        for each in (page, chinese):
            type_text(each, "打開")
        expect(chinese.locator("#statements")).not_to_contain_text("another Han form")
        expect(page.locator("#statements")).to_contain_text("another Han form")
        chinese.click("#language-switch")
        expect(chinese.locator("#statements")).to_contain_text("another Han form")
        expect(chinese.locator("html")).to_have_attribute("lang", "en")
