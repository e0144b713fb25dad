"""Rulebooks: a Jinja template makes Markdown, which makes blocks, which make strips, which are dealt onto pages."""
