"""The one exception that reaches users as a message instead of a traceback."""


class UserError(Exception):
    """A mistake in a user's files or settings. The message names the place and the remedy."""
