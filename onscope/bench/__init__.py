"""`onscope bench`: generated tasks, each judged by code from the disk and the answer."""
