"""Exceptions. Failures of the file system are Python's own OSError."""


class Error(Exception):
    """The base of Metol's exceptions."""


class UsageError(Error, ValueError):
    """An unknown name, or a value out of range."""


class InputError(Error):
    """A damaged or foreign file."""


class UnsupportedError(Error):
    """A sound file that needs something Metol lacks."""


class LimitError(Error):
    """A picture is too large, or there is not enough memory."""


class OutputError(Error):
    """An encoder failed, or a save conflicts with another program's."""


class DeviceError(Error):
    """OpenCL failed."""


class MetolWarning(UserWarning):
    """Something was left out, or done in another way."""
