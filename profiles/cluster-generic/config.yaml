# metaphorlab run --profile cluster-generic. For PBS, SGE or LSF, copy this folder and replace the
# three commands, which are Slurm's here. The first must print the job's id and nothing else.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  mkdir -p .snakemake/cluster-logs && sbatch --parsable --job-name={name}
  --cpus-per-task={threads} --mem={resources.mem_mb} --time={resources.runtime}
  --output=.snakemake/cluster-logs/%j.log
# Without this, a job that the scheduler kills would be waited for for ever.
cluster-generic-status-cmd: >-
  sh -c 'case "$(squeue --noheader --states=all --format=%T --jobs="$0" 2>&1)" in
  COMPLETED) echo success;;
  FAILED|CANCELLED|TIMEOUT|OUT_OF_MEMORY|NODE_FAIL|BOOT_FAIL|DEADLINE|PREEMPTED|*Invalid\ job*)
  echo failed;;
  *) echo running;; esac'
cluster-generic-cancel-cmd: scancel
jobs: 100
# Each retry doubles a job's memory and time.
retries: 2
# Cores for the downloads and tiny jobs that stay on the submit host.
local-cores: 2
# A shared file system may be slow to show another node's files.
latency-wait: 60
# Short jobs that share a submission.
groups:
  index_vectors: vectors
  phrase_vectors: vectors
  select_detector: summary
  summarise: summary
  find_hits: hits
group-components:
  hits: 4
