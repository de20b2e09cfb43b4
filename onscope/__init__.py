"""onscope keeps a small local model on its task."""
