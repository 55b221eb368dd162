import pytest

from toolkit import InputError
from toolkit.files.log_line import parse_log_line, unwrapped


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("[[11, 10], [10, 6]]", [[11, 10], [10, 6]]),
        ("[tensor([1, 2]), tensor([3], device='cuda:0')]", [[1, 2], [3]]),
        ("[(1, 2), (3, 4)]", [[1, 2], [3, 4]]),
        ("[[1], []]", [[1], []]),
        ("[['a', ']'], ['[1]']]", [["a", "]"], ["[1]"]]),
        ("ref=[1, 2] hyp=[1]", [[1, 2], [1]]),
        ("ids=[11, 10] shape=[1, 2]", [[11, 10]]),
        ("torch.Size([1, 2])\ntensor([[11, 10]],\n   device='cuda:0')", [[11, 10]]),
        ("<tf.Tensor: shape=(1, 2), dtype=int32, numpy=array([[11, 10]], dtype=int32)>", [[11, 10]]),
        ("{'input_ids': [[5, 6], [7, 0]], 'attention_mask': [[1, 1], [1, 0]]}", [[5, 6], [7, 0]]),
        ("[np.int64(11), tensor(5, device='cuda:0'), 3.0]", [[11, 5, 3]]),
        ("np.int64(11) np.int32(5)", [[11, 5]]),
        ("[np.str_('a'), np.str_('b')]", [["a", "b"]]),
        ("[4321] hyp: [1, 2]", [[1, 2]]),
        ("shape=[1, 2] ids: 5 6", [[5, 6]]),
        ("[\n  [\n    1,\n    2\n  ],\n  [\n    3\n  ]\n]", [[1, 2], [3]]),
        ("[noise] ▁A", [["[noise]", "▁A"]]),
    ],
)
def test_each_row_of_a_log_is_read_alone(text, rows):
    assert [*map(parse_log_line, unwrapped(text.split("\n")))] == rows


def test_rows_are_never_merged():
    with pytest.raises(InputError, match="2 rows"):
        parse_log_line("[[1], [2]]")


@pytest.mark.parametrize(("line", "message"), [("shape=[1, 2]", "no ids"), ("tensor([1, ..., 9])", "shortened")])
def test_what_is_not_the_ids_is_refused(line, message):
    with pytest.raises(InputError, match=message):
        [*map(parse_log_line, unwrapped([line]))]
