"""Card lists: CSV, TSV and Excel files to tables, and tables to cards."""
