"""The errors that gymc raises on purpose."""


class GymcError(Exception):
    """Work that could not be finished. The message is one line that a user can act on."""


class ScorerError(GymcError):
    """A scorer raised. The episode has no reward, which is not a reward of 0."""


class InputError(GymcError):
    """Bad input. The message names the file, the place and the cure, and the command line exits 2."""


class RepliesAwaited(GymcError):
    """Requests were written to batch files. The message says what to do with them, and the command line exits 3."""
