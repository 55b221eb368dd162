import pytest

from tests.common import sample
from toolkit.diagnosis.keywords import check_keywords


def checked(scheme, text, **options):
    return check_keywords(sample(scheme).scheme, text, **options)


def test_a_reading_can_be_chosen():
    (polyphone,) = checked("ppinyin", "行 @a").keywords[0].polyphones
    assert checked("ppinyin", "行 @a", readings={polyphone.key: "háng"}).file == "h áng @a\n"


def test_keywords_that_encode_alike_are_warned_of():
    first, second = checked("ppinyin", "小爱\n小艾\n").keywords
    assert (first.warnings, "line 1" in second.warnings[0]) == ([], True)


def test_a_tokenized_list_is_checked_as_tokens():
    result = checked("ppinyin", "n ǐ h ǎo @你好\nn i3 h ao3 :2 @你好\n")
    assert (result.kind, result.file) == ("tokenized", "n ǐ h ǎo @你好\n")
    assert "tone marks" in result.keywords[1].faults[0]
    assert result.keywords[1].fixed_line == "n ǐ h ǎo :2 @你好"


def test_toneless_tokens_that_happen_to_exist_are_warned_of():
    keyword = checked("ppinyin", "m a m a @妈妈").keywords[0]
    assert ("No syllable has a tone" in keyword.warnings[0], keyword.fixed_line) == (True, "m ā m ā @妈妈")
    assert checked("ppinyin", "m ā m a @妈妈").keywords[0].warnings == []


@pytest.mark.parametrize(("scheme", "file"), [("funasr", "你好 20\n"), ("hotwords", "你好 :20\n")])
def test_a_weight_is_no_word(scheme, file):
    result = checked(scheme, "你好 20\n")
    assert (result.kind, result.file) == ("weighted", file)


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("@a 你好", "cannot hold spaces"),
        ("你好 :2,5", "reads “:2,5” as 2."),
        ("你好 #1.0", "no doubt"),
        ("你好 :-2", "harder"),
    ],
)
def test_extras_that_would_go_wrong(line, warning):
    assert warning in checked("cjkchar", line).keywords[0].warnings[0]


@pytest.mark.parametrize("scheme", ["ppinyin", "hotwords", "funasr"])
@pytest.mark.parametrize(
    "line",
    ["你好 :abc", "你好 :", "你好 :1e99", "你好 :nan", "你好 #", "# 你好", "#你好", "你好 # 世界", ":2", "@你好"],
)
def test_a_line_that_would_break_the_file_is_never_written(scheme, line):
    result = checked(scheme, f"{line}\n\n世界")
    assert (bool(result.keywords[0].faults), result.keywords[0].fixed_line) == (True, None)
    assert (len(result.filled), len(result.usable), result.file.count("\n")) == (2, 1, 1)


@pytest.mark.parametrize(
    ("line", "fixed", "cause"),
    [
        ("小米:2.0", "小米 :2.0", "no space before"),
        ("小米#0.3@开门", "小米 #0.3 @开门", "no space before"),
        ("小米 ：2.0 ＃0.3", "小米 :2.0 #0.3", "full-width"),
        ("小米：２．０ ＠开门", "小米 :2.0 @开门", "full-width"),
        ("小米 : 2.0", "小米 :2.0", "space inside"),
        ("小 米:2", "小米 :2", "no space before"),
    ],
)
def test_a_mistyped_extra_is_mended_as_an_extra(line, fixed, cause):
    (keyword,) = checked("ppinyin", line).keywords
    assert (keyword.fixed_line, cause in keyword.faults[0]) == (fixed, True)
    assert checked("ppinyin", fixed).usable


def test_a_threshold_that_a_boost_swallows_is_warned_of():
    (keyword,) = checked("ppinyin", "小米 :2.0#0.3").keywords
    assert (keyword.fixed_line, "no space before" in keyword.warnings[0]) == ("小米 :2.0 #0.3", True)


@pytest.mark.parametrize("line", ["WAKE ME AT 10:30", "ROOM#5", "ME@HOME"])
def test_a_mark_that_may_be_text_gets_no_fix(line):
    (keyword,) = checked("bpe", line).keywords
    assert (keyword.output, keyword.fixed_line) == (None, None)


@pytest.mark.parametrize(
    ("line", "fixed"),
    [
        ("小米 :2.0 @开门", "x iǎo m ǐ :2.0 @开门"),
        ("x iao3 m i3 @开门", None),
        ("x iao m i @开门", None),
        ("x iǎo zzz @小米", None),
        ("m ai4 m i3 @买米", None),
        ("m ai3 m i3 @买米", "m ǎi m ǐ @买米"),
    ],
)
def test_a_label_respells_a_line_only_if_it_sounds_the_same(line, fixed):
    assert checked("ppinyin", f"n ǐ h ǎo\nx iǎo ài\n{line}").keywords[2].fixed_line == fixed


def test_pieces_are_respelled_from_themselves_and_not_from_the_label():
    (keyword,) = checked("bpe", "▁TH EEE @OPEN").keywords
    assert keyword.fixed_line == checked("bpe", "THEEE @OPEN").file.strip()


@pytest.mark.parametrize(
    ("scheme", "text", "kind"),
    [
        ("bpe", "IPHONE 15", "phrases"),
        ("hotwords", "IPHONE 15\nPIXEL 8", "phrases"),
        ("funasr", "IPHONE 15\nPIXEL 8\nHEY SIRI", "phrases"),
        ("funasr", "hello 20", "weighted"),
        ("funasr", "你好 20\n世界 20\n北京", "weighted"),
        ("bpe", "R2 D2", "phrases"),
        *[(scheme, "hi ben", "phrases") for scheme in ("bpe", "hotwords", "ppinyin", "fpinyin", "phone+ppinyin")],
        ("ppinyin", "n i h ao", "tokenized"),
        ("bpe", "n ǐ h ǎo", "tokenized"),
        ("phone+ppinyin", "HH AH0 L OW1", "tokenized"),
    ],
)
def test_the_kind_of_a_list(scheme, text, kind):
    assert checked(scheme, text).kind == kind


@pytest.mark.parametrize("line", ["小米 20", "n i3 h ao3"])
def test_a_line_of_another_kind_is_not_fixed_as_a_phrase(line):
    keyword = checked("ppinyin", f"你好\n世界\n{line}").keywords[2]
    assert (keyword.output, keyword.fixed_line) == (None, None)


def test_a_reading_belongs_to_one_line():
    choice = {checked("ppinyin", "行 @a\n行 @b").keywords[0].polyphones[0].key: "háng"}
    moved = checked("ppinyin", "你\n行 @b\n行 @a", readings=choice)
    assert (moved.file, moved.readings) == ("n ǐ\nx íng @b\nh áng @a\n", choice)
    deleted = checked("ppinyin", "行 @b", readings=choice)
    assert (deleted.file, deleted.readings) == ("x íng @b\n", {})


def test_equal_lines_can_have_different_readings():
    choice = {checked("ppinyin", "行\n行").keywords[0].polyphones[0].key: "háng"}
    assert checked("ppinyin", "行\n行", readings=choice).file == "h áng\nx íng\n"
    assert checked("ppinyin", "行", readings=choice).file == "x íng\n"


def test_the_changes_of_the_file_are_named():
    assert checked("hotwords", "你好 #0.5 @a\n\n# no\n世界\n開").changes == [
        "Boosts, thresholds or labels that this file has no place for are left out. See line 1.",
        "Blank lines are left out. See line 2.",
        "Lines with a fault are left out. See lines 3, 5.",
    ]
    assert checked("hotwords", "你好 :2\n世界").changes == []


@pytest.mark.parametrize(
    ("line", "effect"), [("你好 #0.5", "raises an error"), ("你 @好", "boosts “你好”"), ("你 :2 好", "no hotword")]
)
def test_a_hotword_that_only_works_as_we_write_it_is_warned_of(line, effect):
    (keyword,) = checked("hotwords", line).keywords
    assert (bool(keyword.output), effect in keyword.warnings[-1]) == (True, True)


def test_a_fix_never_makes_several_hotwords_of_one():
    (keyword,) = checked("funasr", "你好hello 20").keywords
    assert (keyword.output, keyword.fixed_line) == (None, None)


@pytest.fixture
def funasr(tokenizer):
    def check(text, kind=None, **files):
        return check_keywords(tokenizer("funasr", "<unk> 你 好 开 2 0 hi", **files).scheme, text, kind)

    return check


def test_funasrs_runtime_splits_chinese_itself_and_needs_a_weight(funasr):
    result = funasr("你好 20\n你開 30\n好你\n" + "你" * 11 + " 5")
    assert result.file == "你好 20\n" + "你" * 11 + " 5\n"
    assert [keyword.fixed_line for keyword in result.keywords] == [None, "你开 30", None, None]
    assert "no weight" in result.keywords[2].faults[0]
    assert "first 10 tokens" in result.keywords[3].warnings[0]
    assert "for FunASR's C++ runtime" in result.notes[0]


def test_only_funasrs_python_api_lower_cases(funasr):
    assert funasr("HI", seg_dict="hi hi\n").file == "HI\n"
    assert funasr("HI 20", seg_dict="hi hi\n").keywords[0].fixed_line == "hi 20"


def test_funasrs_python_api_boosts_a_weight_as_text(funasr):
    (keyword,) = funasr("你好 20", "phrases").keywords
    assert [token.text for token in keyword.tokens] == [*"你好20"]
    assert "part of the hotword" in keyword.warnings[0]


def test_english_is_not_judged_without_a_seg_dict(funasr):
    (keyword,) = funasr("hello 20").keywords
    assert (keyword.output, "not checked" in keyword.warnings[0]) == ("hello 20", True)
