"""Tools for tables: CSV, TSV and SQLite files, queried with SQL."""
