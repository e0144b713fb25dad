"""Tuck boxes for the cards and the tokens."""

from deckgen.pipeline.job import Job, PlannedFile


def plan(job: Job) -> list[PlannedFile]:
    return []
