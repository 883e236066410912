"""The saved detector and its uses: prediction, scans and annotation."""
