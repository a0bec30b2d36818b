"""Rebuilds the weights of the `auto` method. Run `python -m training --help`."""
