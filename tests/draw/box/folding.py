"""Folding a flat net in three dimensions, knowing only which edges its panels share.

Space is as the paper: x to the right, y down, and z away from someone who looks at the printed side.
"""

import numpy as np


def _turn(point, axis, degrees):
    x, y, z = axis
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] += np.sin(np.radians(degrees)) * cross + (1 - np.cos(np.radians(degrees))) * cross @ cross
    matrix[:3, 3] = point - matrix[:3, :3] @ point
    return matrix


def _fold_piece(piece, start, placing):
    """Every fold a right angle, away from the printed side."""
    placed, waiting = {start: placing}, [start]
    while waiting:
        parent = waiting.pop()
        for panel in piece.panels:
            if panel not in placed and (shared := set(panel.edges) & set(parent.edges)):
                ((one, other),) = shared
                point, axis = np.array([*one, 0]), np.array([*other, 0]) - np.array([*one, 0])
                turns = [_turn(point, axis / np.linalg.norm(axis), degrees) for degrees in (90, -90)]
                away = max(turns, key=lambda turn: (turn @ [*panel.box.centre, 0, 1])[2])
                placed[panel] = placed[parent] @ away
                waiting.append(panel)
    assert len(placed) == len(piece.panels), "a panel is not attached"
    return placed


def named(piece, role):
    (panel,) = (panel for panel in piece.panels if panel.role == role)
    return panel


def fold(pieces):
    """For each piece, its panels' 4 x 4 placings, with the front's top left corner at the origin."""
    front = named(pieces[0], "front")
    origin = np.eye(4)
    origin[:2, 3] = -front.box.x, -front.box.y
    folded = [_fold_piece(pieces[0], front, origin)]
    if pieces[1:]:  # its tab is glued behind the front, with the fold along the front's free edge
        seam = named(pieces[1], "seam")
        glued = np.eye(4)
        glued[:2, 3] = front.box.width - seam.box.right, -seam.box.y
        folded.append(_fold_piece(pieces[1], seam, glued))
    return folded


def extent(panel, placing):
    """The least and the greatest x, y and z of a folded panel."""
    points = np.array([placing @ [x, y, 0, 1] for x, y in panel.points])[:, :3]
    return points.min(axis=0), points.max(axis=0)
