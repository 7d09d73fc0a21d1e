"""A student's figures: they begin and end as in Jupyter, and go back as a picture and as data."""

from __future__ import annotations

import functools
import io
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

import numpy as np

from grader.model import Json

_WIDEST = 900  # pixels
_MOST_NUMBERS = 100_000  # of one picture that imshow drew
_shown: list[Any] = []  # the figures that this cell has shown


def end_cell() -> None:
    """In Jupyter each cell starts on a clean sheet."""
    _shown.clear()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def adapt_pyplot(pyplot: ModuleType) -> None:
    def show(*_: object, **__: object) -> None:
        if pyplot.get_fignums():
            _shown.append(pyplot.gcf())
        pyplot.close("all")

    def remembering(current: Callable[..., Any]) -> Callable[..., Any]:
        """`plt.show(); answer = plt.gcf()` gets a blank figure, and plainly means the one before."""

        @functools.wraps(current)
        def remembered(*arguments: Any, **keywords: Any) -> Any:
            by_student = not sys._getframe(1).f_globals.get("__name__", "").startswith("matplotlib")
            follows = by_student and _shown and not pyplot.get_fignums()
            found = current(*arguments, **keywords)
            if follows:
                found.figure._follows = _shown[-1]
            return found

        return remembered

    vars(pyplot).update(show=show, gcf=remembering(pyplot.gcf), gca=remembering(pyplot.gca))


def _artists(value: Any, depth: int = 0) -> Iterator[Any]:
    """Also from `plt.subplots()`, `plt.plot(...)`, or a seaborn grid."""
    from matplotlib.artist import Artist

    if isinstance(value, Artist):
        yield value
    elif isinstance(figure := getattr(value, "figure", None), Artist):
        yield figure
    elif isinstance(value, list | tuple | np.ndarray) and depth < 3 and np.iterable(value):
        for item in value[:100]:
            yield from _artists(item, depth + 1)


def _panels(value: Any) -> list[Any] | None:
    from matplotlib.axes import Axes

    found: list[Any] = []
    artists = list(_artists(value))
    for artist in artists:
        panels = [artist] if isinstance(artist, Axes) else artist.axes
        panels = panels if isinstance(panels, list) else [panels] if panels else []
        earlier = getattr(artist.figure, "_follows", None)
        panels = earlier.axes if earlier and not any(map(_has_content, panels)) else panels
        found += [panel for panel in panels if panel not in found]
    return found if artists else None


def _has_content(axes: Any) -> bool:
    drawn = any(len(line.get_xydata()) for line in axes.lines)
    return bool(drawn or axes.collections or axes.patches or axes.images or axes.tables or axes.texts)


def _label(artist: Any) -> str:
    label = str(artist.get_label() or "")
    return "" if label.startswith("_") else label


def _in_data(axes: Any, transform: Any, places: Any) -> Any:
    """axhline and its kin are placed partly by the frame."""
    places = np.ma.filled(np.ma.asarray(places, dtype=float), np.nan).reshape(-1, 2)
    return places if transform is axes.transData else (transform - axes.transData).transform(places)


def _marks(axes: Any) -> Iterator[tuple[str, Any, str]]:
    """Each thing drawn: "lines" or "points", its places, and its label."""
    from matplotlib.collections import LineCollection, PathCollection
    from matplotlib.contour import ContourSet

    for line in axes.lines:
        places = _in_data(axes, line.get_transform(), line.get_xydata())
        if line.get_linestyle() not in ("None", "none", "", " "):
            yield "lines", places, _label(line)
        if line.get_marker() not in ("None", "none", "", " ", None):
            yield "points", places, _label(line)
    for drawn in axes.collections:
        if isinstance(drawn, ContourSet):
            paths = (
                path.to_polygons(closed_only=False) for path in drawn.get_paths() if np.size(path.vertices)
            )
            yield from (("lines", part, _label(drawn)) for parts in paths for part in parts)
        elif isinstance(drawn, LineCollection):
            yield from (("lines", segment, _label(drawn)) for segment in drawn.get_segments())
        elif isinstance(drawn, PathCollection):
            yield "points", _in_data(axes, axes.transData, drawn.get_offsets()), _label(drawn)


def _panel(axes: Any) -> Json:
    from matplotlib.collections import QuadMesh
    from matplotlib.patches import Rectangle

    legends = [legend for legend in (axes.get_legend(), *axes.figure.legends) if legend]
    bars = [patch for patch in axes.patches if isinstance(patch, Rectangle)]
    grids = [*axes.images, *(drawn for drawn in axes.collections if isinstance(drawn, QuadMesh))]
    arrays = (grid.get_array() for grid in grids)
    pictures = (np.ma.filled(array.astype(float), np.nan) for array in arrays if array is not None)
    marks = list(_marks(axes))
    return {
        "title": " ".join(filter(None, map(axes.get_title, ("left", "center", "right"))))
        or axes.figure.get_suptitle(),
        "xlabel": axes.get_xlabel() or axes.figure.get_supxlabel(),
        "ylabel": axes.get_ylabel() or axes.figure.get_supylabel(),
        "xscale": axes.get_xscale(),
        "yscale": axes.get_yscale(),
        "xlim": axes.get_xlim(),
        "ylim": axes.get_ylim(),
        "legend": [text.get_text() for legend in legends for text in legend.get_texts()],
        **{
            kind: [{"xy": places, "label": label} for one, places, label in marks if one == kind]
            for kind in ("lines", "points")
        },
        "bars": np.array([(*bar.get_xy(), bar.get_width(), bar.get_height()) for bar in bars], float).reshape(
            -1, 4
        ),
        "images": [picture for picture in pictures if picture.size <= _MOST_NUMBERS],
    }


def _png(figure: Any) -> bytes:
    data = io.BytesIO()
    dots = min(100, _WIDEST / max(figure.get_size_inches()))
    figure.savefig(
        data, format="png", dpi=dots, facecolor="white", bbox_inches="tight", metadata={"Software": None}
    )
    return data.getvalue()


def of_this_cell() -> Json | None:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return described([*_shown, *map(pyplot.figure, pyplot.get_fignums())]) if pyplot else None


def described(value: Any) -> Json | None:
    """None if it is no figure; with no panels if nothing was drawn."""
    if "matplotlib" not in sys.modules or (panels := _panels(value)) is None:
        return None
    drawn = [panel for panel in panels if _has_content(panel) and panel.get_label() != "<colorbar>"]
    figures = list(dict.fromkeys(panel.figure.figure for panel in drawn))
    # As bytes in an array, since text has a smaller limit.
    pictures = [np.frombuffer(_png(figure), np.uint8) for figure in figures[:6]]
    return {"pictures": pictures, "axes": [_panel(panel) for panel in drawn[:50]]}
