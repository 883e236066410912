# Snakemake applies this profile by itself, beside any --profile.

# Code is tracked by content, in each rule's params. Snakemake's own "code" trigger goes by a
# script's date, so a reinstall would retrain everything.
rerun-triggers: [mtime, params, input, software-env]
rerun-incomplete: true
# The default solver takes longer than most of the example's jobs.
scheduler: greedy
# Snakemake's lock files outlive a killed run. The workflow locks the results folder itself.
nolock: true
