"""Word vectors, trained or pretrained, and contextual encoders."""
