"""Keeping pandas out of a job that has no use for it."""

import sys
from importlib.abc import MetaPathFinder


class _NoPandas(MetaPathFinder):
    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("this job keeps pandas out", name=name)


def keep_pandas_out() -> None:
    """pyarrow imports pandas if it can, which takes longer than tokenizing a million words."""
    sys.meta_path.insert(0, _NoPandas())
