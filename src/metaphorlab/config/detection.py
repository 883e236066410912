"""Settings of corpus scans and annotation sheets."""

from metaphorlab.config.base import Settings


class Scan(Settings):
    """What to look for in the corpus."""


class Annotation(Settings):
    """The sheets of sentences to label."""
