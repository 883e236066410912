# What lets a run be killed and repeated, and end in one message when it fails.

import asyncio
import atexit
import logging
import os

from snakemake_interface_executor_plugins.settings import ExecMode

from metaphorlab.execution import locking
from metaphorlab.atomic import is_full
from metaphorlab.execution.failures import omit_needless_tracebacks, read_notes

INTERRUPTED = "Stopped. Run the same command again to go on: finished steps are kept."


class Ending(logging.Filter):
    """Puts our message in place of Snakemake's account of a failure, which stays in its log."""

    def __init__(self):
        super().__init__()
        self.run, self.messages = None, set()

    def filter(self, record):
        if "on user request" in str(record.msg) or "Signals.SIGINT" in str(record.msg):
            self.messages.add(INTERRUPTED)
        if record.levelno < logging.WARNING:
            return True
        if tells_of_full_disk(record.msg) or (self.run and is_full(self.run.ticket)):
            self.messages.add(DISK_FULL)
        return not self.causes()

    def causes(self):
        return self.messages | (read_notes(self.run.ticket) if self.run else set())

    def close(self):
        if self.run:
            self.run.tidy()
        for message in sorted(self.causes()):
            print(f"\n{'' if message == INTERRUPTED else 'Error: '}{message}", file=sys.stderr)


def record_cluster_jobs():
    """Save the settings behind the outputs, in case the run that would save them was killed.

    Snakemake marks them complete here in any case, and they would then never go stale.
    """
    workflow.workflow_settings.exec_mode = ExecMode.DEFAULT
    for job in workflow.dag.finished_jobs if workflow.dag else []:
        asyncio.run(workflow.persistence.finished(job))


ending = Ending()
if workflow.is_main_process:
    omit_needless_tracebacks()
    for handler in logger.handlers:
        if handler.name == "DefaultStreamHandler" and not workflow.output_settings.verbose:
            handler.addFilter(ending)
    atexit.register(ending.close)
else:
    # A job that a killed run left in the queue must stop before Snakemake clears its outputs.
    locking.join_run()
    atexit.register(record_cluster_jobs)
    # Models were fetched on the submit host, and an offline node would wait for the network.
    os.environ.setdefault("HF_HUB_OFFLINE", "1")


onstart:
    with user_errors():
        ending.run = locking.Run(study.results, [study.downloads, study.annotation.folder])
    workflow.register_envvars(locking.TICKET)
