"""Danger Llamas played by bots."""
