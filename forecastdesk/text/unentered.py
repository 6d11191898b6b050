"""Which text in a field is saved although it was never entered."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Standing:
    """What stands in a field."""

    text: str
    is_modified: bool
    left_over: str  # from the last launch, until a key changes it
    saved: str = ""

    @property
    def is_unsaved(self) -> bool:
        return self.is_modified and bool(self.text.strip())

    @property
    def is_emptied(self) -> bool:
        """Of what was saved, which that may take back."""
        return self.is_modified and bool(self.saved) and not self.text.strip()

    @property
    def is_changed(self) -> bool:
        return self.is_unsaved or self.is_emptied

    @property
    def is_being_edited(self) -> bool:
        return self.is_modified and not (self.left_over and self.text == self.left_over)

    @property
    def saves_itself(self) -> bool:
        """Once it is left. What is left over from the last launch waits for Enter."""
        return self.is_being_edited and self.is_unsaved
