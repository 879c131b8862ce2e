"""The one error that a caller is expected to handle."""


class SphlError(ValueError):
    """A refusal: the input is impossible or past a limit. The message is one plain sentence for the user."""
