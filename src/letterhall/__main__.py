"""`python -m letterhall` is the `letterhall` command."""

from letterhall.cli.main import main

main()
