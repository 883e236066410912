"""Find metaphor in languages with few resources, Greek first."""

from typing import TYPE_CHECKING, Any

from metaphorlab.errors import UserError

if TYPE_CHECKING:
    from metaphorlab.detector.detector import Detector, load_detector
    from metaphorlab.report.marked_text import mark_up

__version__ = "0.2.0"
__all__ = ["Detector", "UserError", "load_detector", "mark_up"]


def __getattr__(name: str) -> Any:
    # On demand, so that the command starts without NumPy.
    if name == "mark_up":
        from metaphorlab.report.marked_text import mark_up

        return mark_up
    if name in __all__:
        from metaphorlab.detector import detector

        return getattr(detector, name)
    raise AttributeError(f"module 'metaphorlab' has no attribute '{name}'")
