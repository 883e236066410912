# metaphorlab run --profile slurm. The rules ask for their own threads, memory and time.
executor: slurm
jobs: 100
# Each retry doubles a job's memory and time.
retries: 2
# Cores for the downloads and tiny jobs that stay on the submit host.
local-cores: 2
# A shared file system may be slow to show another node's files.
latency-wait: 60
# Most jobs take less than the plugin's 40 seconds.
slurm-init-seconds-before-status-checks: 10
# Short jobs that share a submission.
groups:
  index_vectors: vectors
  phrase_vectors: vectors
  select_detector: summary
  summarise: summary
  find_hits: hits
group-components:
  hits: 4
# In a copy of this folder, name what your cluster needs:
# default-resources:
#   slurm_account: my-project
#   slurm_partition: compute
