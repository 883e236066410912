"""Where a corpus comes from."""

from typing import Annotated

from pydantic import BeforeValidator

from metaphorlab.config.base import as_list

CorpusSources = Annotated[list[str], BeforeValidator(as_list)]
