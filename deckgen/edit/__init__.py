"""Changing one thing in the user's own files, and nothing else. Whatever cannot be done so raises BadInput."""
