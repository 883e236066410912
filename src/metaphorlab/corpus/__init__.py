"""Raw corpus files to token Parquet and a vocabulary."""
