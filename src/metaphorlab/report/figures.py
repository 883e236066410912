"""The report's charts, as SVG to place in the page."""

import io
from collections.abc import Mapping, Sequence

import matplotlib
import pandas as pd
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, FAINT = "#1d232b", "#9aa1ab"
_STYLE = {
    "svg.fonttype": "none",
    # Otherwise the ids in each drawing are random.
    "svg.hashsalt": "metaphorlab",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def _axes(across: str, up: str, width: float = 4.6) -> Axes:
    axes = Figure(figsize=(width, 3.2), layout="constrained").subplots()
    axes.set(xlabel=across, ylabel=up)
    return axes


def _svg(axes: Axes) -> Markup:
    text = io.StringIO()
    figure = axes.figure
    assert isinstance(figure, Figure)
    figure.savefig(
        text, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
    )
    return Markup(text.getvalue()[text.getvalue().index("<svg") :])


@matplotlib.rc_context(_STYLE)  # type: ignore[arg-type]
def accuracy_by_dimension(rows: pd.DataFrame, majority: float) -> Markup:
    axes = _axes("Dimensions", "Accuracy", width=7)
    for family, part in rows.sort_values("dimensions").groupby("family"):
        accuracy = part["accuracy"]
        errors = [
            (accuracy - part["accuracy_low"]).clip(0),
            (part["accuracy_high"] - accuracy).clip(0),
        ]
        axes.errorbar(part["dimensions"], accuracy, errors, marker="o", capsize=3, label=family)
    axes.axhline(majority, color=FAINT, linestyle="--", label="majority class")
    axes.set_xlim(0, rows["dimensions"].max() * 1.1)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return _svg(axes)


@matplotlib.rc_context(_STYLE)  # type: ignore[arg-type]
def calibration(bins: pd.DataFrame) -> Markup:
    axes = _axes("Probability given", "Share labelled metaphorical")
    axes.plot([0, 1], [0, 1], color=FAINT, linestyle="--")
    axes.plot(bins["score"], bins["label"], marker="o", color=INK)
    return _svg(axes)


@matplotlib.rc_context(_STYLE)  # type: ignore[arg-type]
def learning_curve(points: Sequence[Mapping[str, float]]) -> Markup:
    axes = _axes("Labelled phrases to learn from", "Accuracy")
    labels = [point["labels"] for point in points]
    axes.plot(labels, [point["accuracy"] for point in points], marker="o", color=INK)
    axes.set_xscale("log")
    axes.set_xticks(labels, [f"{count:,}" for count in labels])
    axes.minorticks_off()
    axes.margins(y=0.3)
    return _svg(axes)
