"""Failures that own their sentence. Any other exception is a bug."""


class DeskError(Exception):
    """Something the user can mend, with a message written for them."""


class InputError(DeskError):
    """What was typed or brought in cannot be right."""


class Cancelled(DeskError):
    def __init__(self) -> None:
        super().__init__("Cancelled. Nothing was changed.")


class NeedsConsent(InputError):
    """It may be what the user wants. The action goes ahead once they have given this `reply`."""

    reply: str
