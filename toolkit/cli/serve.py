"""`serve`."""

from argparse import Namespace

from ..api.catalog import scheme_names, serve_function
from ..web import serve as serve_page
from .shared import Commands, add_lang_flag


def add_commands(commands: Commands) -> None:
    parser = commands.add_parser("serve", help=serve.__doc__, description=serve.__doc__)
    parser.set_defaults(run=serve)
    parser.add_argument("--host", help="default: 127.0.0.1, so that only this machine can reach it")
    parser.add_argument("--port", type=int, help="default: the first free one from 7860")
    parser.add_argument(
        "--scheme",
        action="append",
        default=[],
        metavar="FILE.py:FUNCTION",
        help="repeatable; your own function, for the page and the HTTP API to offer; or package.module:FUNCTION",
    )
    add_lang_flag(parser, "of this command's errors; the page has its own switch")


def serve(options: Namespace) -> int:
    """Start the page."""
    for name in options.scheme:
        if name not in scheme_names():
            serve_function(name)
    serve_page(options.host, options.port)
    return 0
