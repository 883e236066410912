"""Where labelled phrases come from."""

from typing import Annotated

from pydantic import BeforeValidator

from metaphorlab.config.base import as_list

PhraseSources = Annotated[list[str], BeforeValidator(as_list)]
