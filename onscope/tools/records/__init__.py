"""Lines, table rows, JSON objects, sections and whole files, all as records to pick and arrange."""
