"""Filling in the HTML templates."""

from collections.abc import Iterable
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from metaphorlab.detector.detector import STARTER_NOTICE


def render(template: str, own: str = "report", **values: Any) -> str:
    """`own` is the subpackage that holds it. The report's base.html is there for all."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(f"metaphorlab.{name}") for name in (own, "report")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        starter_notice=STARTER_NOTICE, count=_count, counted=_counted, in_words=_in_words
    )
    return environment.get_template(template).render(**values)


def _count(number: float) -> str:
    return f"{number:,.0f}"


def _counted(number: float, noun: str) -> str:
    return f"{_count(number)} {noun}{'' if number == 1 else 's'}"


def _in_words(items: Iterable[str]) -> str:
    names = list(items)
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
