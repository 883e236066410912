"""The `metaphorlab` command."""
