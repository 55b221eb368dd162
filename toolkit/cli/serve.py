"""`serve`."""

from argparse import Namespace

from ..web import serve as serve_page
from .shared import Commands, add_lang_flag


def add_commands(commands: Commands) -> None:
    parser = commands.add_parser("serve", help=serve.__doc__, description=serve.__doc__)
    parser.set_defaults(run=serve)
    parser.add_argument("--host", help="default: 127.0.0.1, so that only this machine can reach it")
    parser.add_argument("--port", type=int, help="default: the first free one from 7860")
    add_lang_flag(parser, "of this command's errors; the page has its own switch")


def serve(options: Namespace) -> int:
    """Start the page."""
    serve_page(options.host, options.port)
    return 0
