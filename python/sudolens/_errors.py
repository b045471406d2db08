"""The package's own exceptions."""


class Error(Exception):
    """`code` names the cause for programs, as in a record's `error`."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[0])


class PictureError(Error, ValueError):
    """A file or an array is no picture that can be read."""


class PuzzleError(Error, ValueError):
    """A text or an array is not one puzzle."""
