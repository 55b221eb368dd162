"""From a corpus to its mended download."""

from playwright.sync_api import expect

from tests.web.actions import download, drop_corpus, measure, upload

LETTERS = '{"<pad>": 0, "<unk>": 1, "|": 2, ' + ", ".join(f'"{chr(65 + n)}": {3 + n}' for n in range(26)) + "}"
TABLE = "path\tsentence\tage\na.mp3\tGood day, friend.\t007\nb.mp3\tOK [noise]\t\nc.mp3\t你好\t9\n"


def test_a_table_goes_from_its_losses_to_its_download(page, write):
    upload(page, write(LETTERS, "vocab.json"))
    drop_corpus(page, write(TABLE, "train.tsv"))
    measure(page)
    expect(page.locator("#part-1 [data-cause=case]")).to_have_count(1)
    page.click("#step-mend")
    page.fill("#fix-rules textarea", " [noise]=")
    page.click("#mend")
    expect(page.locator("#mended-lines")).to_contain_text("GOOD DAY FRIEND")
    assert download(page, "#mended-corpus") == "path\tsentence\tage\na.mp3\tGOOD DAY FRIEND\t007\nb.mp3\tOK\t\n"
    assert download(page, "#mended-rejects") == "path\tsentence\tage\nc.mp3\t你好\t9\n"

    page.get_by_label("removing punctuation").uncheck()
    expect(page.locator("#corpus-results")).to_contain_text("no longer holds")
    page.uncheck("#fix-rejects input")
    page.click("#mend")
    assert "\tGOOD DAY, FRIEND.\t" in download(page, "#mended-corpus")


def test_a_kind_of_choice_is_settled_and_a_rule_is_previewed(page, write):
    upload(page, write(LETTERS, "vocab.json"))
    drop_corpus(page, write("It was in 1999, um, with the drum.\nThey asked Dr. Li.\n", "text.txt"))
    page.click("#step-mend")
    page.fill("#fix-rules textarea", "um=")
    expect(page.locator("#rule-previews")).to_contain_text("with the dr.")
    page.get_by_label("Whole words only").check()
    expect(page.locator("#rule-previews")).not_to_contain_text("with the dr.")
    page.click("#mend")
    page.select_option("[data-kind=year] select", "year")
    page.fill('[data-kind="dr."] input', "doctor")
    page.click("#mend")
    expected = "IT WAS IN NINETEEN NINETY NINE WITH THE DRUM\nTHEY ASKED DOCTOR LI\n"
    assert download(page, "#mended-corpus") == expected
