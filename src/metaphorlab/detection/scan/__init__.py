"""Finding every use of the targets, scoring them, and turning scores into rates."""
