"""Find metaphor in languages with few resources, Greek first."""

__version__ = "0.1.0"
