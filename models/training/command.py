"""What the recipes' command lines share."""

import argparse
import sys
from collections.abc import Callable

from assistant.errors import UserError


def positive_int(text: str) -> int:
    """The type of an option that takes a whole number above 0."""
    if int(text) < 1:
        raise argparse.ArgumentTypeError("takes a whole number above 0")
    return int(text)


def run_recipe(recipe: Callable[[argparse.Namespace], None], parser: argparse.ArgumentParser) -> None:
    """Runs the recipe with the command line's options. A failure that the user can mend ends in one line."""
    try:
        recipe(parser.parse_args())
    except (UserError, OSError) as error:
        sys.exit(str(error))
    except UnicodeDecodeError:
        sys.exit("A file is not UTF-8 text. Save it as UTF-8 and try again.")
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from the last checkpoint, if there is one.")
