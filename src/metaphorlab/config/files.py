"""Reading a config file."""

from pathlib import Path
from typing import Any

import yaml

from metaphorlab.errors import UserError


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # YAML would keep the last of two `phrases:` and silently drop the other's labels.
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                problem = f"the key '{key.value}' is given twice; keep one, with a list if needed"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_config(path: str | Path) -> dict[str, Any]:
    try:
        config = yaml.load(Path(path).read_text(encoding="utf-8-sig"), _Loader)
    except FileNotFoundError:
        raise UserError(
            f"there is no {path} here. Go to your study's folder, or start one with "
            "`metaphorlab init DIR`."
        ) from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not in UTF-8. Save it as UTF-8.") from None
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        raise UserError(
            f"{path}{f', line {mark.line + 1}' if mark else ''}: {problem}. Write `key: value`, "
            "indent with spaces, and put a value with `:`, `*` or `#` in single quotes."
        ) from None
    if not isinstance(config, dict):
        raise UserError(f"{path} must hold lines such as `language: el`.")
    return config
