"""A `Question` becomes a prompt in `render`, and a node asks it through `asking.Asker`."""
