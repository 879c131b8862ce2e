"""Where the unmarked numbers of the chapter on images come from."""

FACTS = {}
