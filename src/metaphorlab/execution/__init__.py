"""What a workflow needs to run jobs safely: locks, failure notes, caches and resource requests."""
