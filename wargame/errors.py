"""The errors that users and their programs are meant to see."""


class WargameError(Exception):
    """Input was refused. The message is written for the player and stands on its own."""


class DataError(WargameError):
    """A file, a name or a set-up cannot be used."""


class MalformedAnswer(WargameError):
    """An answer does not have the shape that the decision asks for."""


class IllegalAnswer(WargameError):
    """An answer has the right shape, but the rules forbid it."""


MISFITS = (
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    AssertionError,
    ArithmeticError,
    RuntimeError,
    StopIteration,
)
"""What comes of running rules on data that has the right shape, but has been damaged."""
