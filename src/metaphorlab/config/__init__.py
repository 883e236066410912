"""Every setting of a study, with its default."""
