"""Running a Jinja template in a sandbox, to get Markdown."""
