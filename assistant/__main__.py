"""The entry point of `python -m assistant`."""

import sys

from assistant.cli.main import main

sys.exit(main())
