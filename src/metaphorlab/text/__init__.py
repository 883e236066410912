"""Text to sentences, tokens and word forms."""
