"""Which tests run, and in how many processes.

Plain `pytest` runs the quick tests on several cores, and `pytest --slow` adds the rest.
`pytest FILE` runs every test of that file in one process, which starts sooner.
"""

import pytest


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests that are marked slow")


def names_files(config):
    return config.args_source is pytest.Config.ArgsSource.ARGS


def pytest_configure(config):
    if not (config.option.slow or config.option.markexpr or names_files(config)):
        config.option.markexpr = "not slow"


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    return 0 if names_files(config) else None
