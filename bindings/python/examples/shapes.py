"""The classic: shapes of `#` on an 80x24 grid run from start to finish, and back."""

from flipcell import Animation, Scene, Shape, Show, circle, combine, dot, rect

# Each step moves the shapes by one column.
LAST_STEP = 60
SECONDS_EACH_WAY = 4.0
# The lens's two circles each move a column outwards once in this many steps.
STEPS_PER_PARTING = 15

# Shapes that are combined move as one.
FACE = combine([circle(4).hollow(1), dot().at(-1, -1), dot().at(1, -1), rect(3, 1).at(-1, 1)])


def lens(step: int) -> Shape:
    """The overlap of two circles, which narrows as they part."""
    parting = step // STEPS_PER_PARTING
    return circle(5).at(-parting, 0).intersect(circle(5).at(parting, 0))


def shapes_at(step: int) -> Scene:
    frame = rect(16, 6).hollow(1).at(2 + step, 0)
    ball = circle(3).at(74 - step, 9)
    shapes = combine([frame, ball, FACE.at(8 + step, 19), lens(step).at(68 - step, 18)])
    # All of that was in cells: the point (column, row) is that cell.
    return shapes.fill().in_cells()


there = Animation.frames(0, LAST_STEP, SECONDS_EACH_WAY, shapes_at)
show = Show(there.then(there.reverse()), size=(80, 24), mode="ascii")

if __name__ == "__main__":
    show.play()
