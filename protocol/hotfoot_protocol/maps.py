"""A picture to run a chase across."""

from typing import Annotated

from msgspec import Meta

from .terms import Id, Input

Pixels = Annotated[float, Meta(ge=-100_000, le=100_000)]
Extent = Annotated[int, Meta(ge=1, le=100_000)]


class Route(Input, frozen=True):
    """Position 0 is the first point. A `closed` route loops."""

    points: Annotated[tuple[tuple[Pixels, Pixels], ...], Meta(min_length=2, max_length=500)]
    closed: bool = False


class Map(Input, frozen=True):
    image: Id
    width: Extent
    height: Extent
    pixels_per_foot: Annotated[float, Meta(gt=0, le=10_000)]
    routes: Annotated[tuple[Route, ...], Meta(max_length=20)] = ()
