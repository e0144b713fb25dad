"""Joins the stages: read, check, draw, export."""
