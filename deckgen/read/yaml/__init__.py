"""YAML to nodes that remember their places."""
