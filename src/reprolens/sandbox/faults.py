"""The two ways in which a run ends before the artifact's steps start."""

from reprolens.errors import ReprolensError

NETWORK_HINT = "Allow that with --network."


class InconclusiveError(ReprolensError):
    """A fault or a limit on our side. It says nothing about the artifact."""

    def __init__(self, error: str, message: str, hint: str = "") -> None:
        super().__init__(f"{message} {hint}".strip())
        self.error, self.message, self.hint = error, message, hint


class InstallError(ReprolensError):
    """The declared environment cannot be built. `subject` is the requirement at fault, if known."""

    def __init__(self, error: str, message: str, subject: str = "") -> None:
        super().__init__(message)
        self.error, self.message, self.subject = error, message, subject
