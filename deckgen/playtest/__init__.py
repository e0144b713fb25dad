"""Many seeded games, turned into figures, findings and a report."""
