#!/usr/bin/env python3
"""The `streetscribe` commands, and Django's own, from a checkout."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent / "platform"))
    from streetscribe.cli import COMMANDS, main

    arguments = sys.argv[1:]
    ours = not arguments or arguments[0] in (*COMMANDS, "-h", "--help", "--version")
    main(arguments if ours else ["manage", *arguments])
