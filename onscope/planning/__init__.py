"""What code can settle about the next move: the tools, the steps, the arguments, the end."""
