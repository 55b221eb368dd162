import pytest


@pytest.mark.parametrize(
    ("old", "new", "appends"),
    [
        ("a 0\nb 1\n", "a 0\nb 1\nc 2\n", True),
        ("a 0\nb 1\n", "a\nb\n", True),
        ("a 0\nb 1\n", "a 0\nc 1\nb 2\n", False),
        ("a 0\nb 1\n", "a 0\n", False),
        ("a 0\nb 1\nd 3\n", "a 0\nb 1\nc 2\nd 3\n", False),
        ("a\nb\na\n", "a\nb\nc\n", False),
    ],
)
def test_diff_passes_only_a_vocab_that_appends(cli, write, old, new, appends):
    done = cli("diff", write(old, "old"), write(new, "new"), "--strict", "--allow-append", "--json")
    assert (done.status, done.json[0]["only_appends"]) == (int(not appends), appends)


def test_without_the_flag_an_append_is_a_difference(cli, write):
    done = cli("diff", write("a\nb\n", "old"), write("a\nb\nc\n", "new"), "--strict")
    assert done.status == 1
    assert "only appends" in done.out
