"""Rulebooks: a Jinja template makes Markdown, which is parsed into blocks, laid out and broken into pages."""
