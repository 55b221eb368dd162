"""`--lang zh` changes what people read, and nothing that programs read."""


def test_results_are_in_chinese_for_that_command_only(cli, write):
    old, new = write("a 0\nb 1\n", "old.txt"), write("a 0\nb 1\nc 2\n", "new.txt")
    assert cli("diff", old, new, "--lang", "zh").out.startswith("新增 1 个，删除 0 个，移动 0 个\n+ c\n")
    assert cli("diff", old, new).out.startswith("1 added, 0 removed, 0 moved\n+ c\n")


def test_an_error_and_its_flag_are_in_chinese(cli, write):
    done = cli("check", write("你 0\n好 1\n".encode("gb18030")), "--lang", "zh")
    assert done.status == 2
    assert done.err.endswith("对应的命令行参数是 --encoding。\n")


def test_json_and_data_files_do_not_change(cli, write, tmp_path):
    vocab, corpus = write("<unk> 0\n你 1\n好 2\n"), write("你好，们\n", "corpus.txt")

    def outputs(language):
        flags = ("--vocab", vocab, "--scheme", "cjkchar", "--json", "--lang", language)
        table = tmp_path / f"{language}.csv"
        covered = cli("coverage", corpus, "--jobs", 1, "--unknowns", table, *flags)
        return cli("encode", "你们", *flags).json, covered.json, table.read_bytes()

    english = outputs("en")
    assert english[0][0]["problems"]
    assert outputs("zh") == english
