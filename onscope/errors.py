"""The two errors that are meant to be read: one by the user, one by the model."""


class OnscopeError(Exception):
    """Bad usage, settings or server. The message is one line: the cause, then the fix."""


class ToolError(Exception):
    """A call that cannot be carried out. The message tells the model what to do instead."""
