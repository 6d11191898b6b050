"""The log of unexpected errors. It says where in the code, never with which values."""

import platform
import traceback
from contextlib import suppress

from forecastdesk.model.moments import system_clock
from forecastdesk.workflows import machine


def record(error: BaseException) -> str:
    """Log the error, and return what to tell the user.

    An exception's message may quote a forecast, so only its type and its frames are kept.
    """
    lines = [f"{system_clock():%Y-%m-%d %H:%M:%S} UTC, {platform.platform()}\n"]
    seen: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in seen:
        seen.append(cause)
        lines += [*traceback.format_tb(cause.__traceback__), f"{type(cause).__qualname__}\n"]
        cause = cause.__cause__ or cause.__context__
    message = (
        f"ForecastDesk hit a bug ({type(error).__name__}). What was saved before is safe, "
        "and no change was left half done."
    )
    with suppress(OSError), machine.log_file().open("a", encoding="utf-8") as log:
        log.write("".join(lines) + "\n")
        message += f" The details, without any of your forecasts, are in {machine.log_file()}."
    return message
