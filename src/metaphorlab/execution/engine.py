"""All that touches Snakemake's internals, as of the versions that pyproject.toml allows.

It completes each rule from its step, lets provenance decide what is stale, starts jobs quickly,
and turns Snakemake's log events into the terminal's.
"""

import atexit
import gc
import io
import json
import logging
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, suppress
from functools import cache
from pathlib import Path
from typing import Any

from snakemake import cli
from snakemake.benchmark import benchmarked
from snakemake.dag import DAG
from snakemake.jobs import Job
from snakemake.logging import LoggerManager, logger
from snakemake.script import PythonScript
from snakemake.settings.types import DeploymentMethod
from snakemake_interface_logger_plugins.common import LogEvent

from metaphorlab.atomic import is_full
from metaphorlab.config.study import read_config
from metaphorlab.errors import DISK_FULL, UserError, explain, tells_of_full_disk
from metaphorlab.execution import locking
from metaphorlab.execution.forking import can_fork, exit_code, fork_script
from metaphorlab.execution.job import QUIET, omit_needless_tracebacks
from metaphorlab.execution.provenance import Provenance, withdraw_if_void
from metaphorlab.execution.terminal import Lines, display_for, say, say_outcome
from metaphorlab.fingerprint import code_digest, module_path
from metaphorlab.plan import STEPS, StudyPlan

INTERRUPTED = "Stopped. Run the same command again to go on: finished steps are kept."


def run_snakemake(words: list[str]) -> int:
    """Snakemake's command, with our terminal unless it is asked for its own."""
    chatter = io.StringIO()
    try:
        with redirect_stderr(chatter):
            parser, arguments = cli.parse_args(words)
    except SystemExit:
        sys.stderr.write(chatter.getvalue())
        raise
    except Exception as error:
        raise UserError(str(error)) from None
    # Snakemake reads these before the workflow can, and a mistake would end in its traceback.
    for path in arguments.configfile or [Path(arguments.directory or "", "config.yaml")]:
        read_config(path)
    for entry in arguments.config or []:
        _check_override(entry)
    if arguments.verbose or arguments.dryrun or arguments.quiet is not None:
        sys.stderr.write(chatter.getvalue())
    else:
        os.environ[QUIET] = "1"
        usual = LoggerManager._default_streamhandler
        LoggerManager._default_streamhandler = lambda self: _watcher.attach(usual(self), True)
    succeeded = cli.args_to_api(arguments, parser)
    if succeeded and not _watcher.executing:
        _watcher.release(logging.INFO)  # The answer to such as --summary or --report.
    return 0 if succeeded else 1


def _check_override(entry: str) -> None:
    key, equals, value = entry.partition("=")
    if not (equals and re.fullmatch(r"[a-zA-Z_][\w-]*\w", key)):
        outer, *inner = key.split(".")
        nested = "".join(f"{{{name}: " for name in inner) + (value or "VALUE") + "}" * len(inner)
        raise UserError(
            f"--config cannot take '{entry}'. Write --config '{outer}={nested}', and name a "
            "target such as `scan` before --config."
        )


@contextmanager
def user_errors() -> Iterator[None]:
    """End a check made before any job with its message alone."""
    try:
        yield
    except (UserError, OSError) as error:
        _watcher.errors.add(explain(error))
        raise SystemExit(1) from None


def adopt(workflow: Any) -> StudyPlan:
    """Plan the study of a Snakefile, before its rules are declared."""
    if workflow.is_main_process:
        _watcher.begin(workflow)
    else:
        # A job that a killed run left in the queue must stop before Snakemake clears its outputs.
        locking.join_run()
        # Models were fetched on the submit host, and an offline node would wait for the network.
        os.environ.setdefault("HF_HUB_OFFLINE", "1")
    with user_errors():
        # A --configfile would be merged into the example's settings, so only one is loaded.
        for path in workflow.overwrite_configfiles or ["config.yaml"]:
            read_config(path)
        if not workflow.overwrite_configfiles:
            workflow.configfile("config.yaml")
        plan = StudyPlan(workflow.config)
        if workflow.is_main_process:
            software = workflow.deployment_settings
            enabled = DeploymentMethod.CONDA in software.deployment_method
            plan.require_conda(enabled, software.conda_base_path)
    provenance = Provenance(plan.results)
    _complete_rules(workflow, plan, provenance)
    _go_by_provenance(workflow, provenance)
    workflow.onstart(lambda log: _start(workflow, plan, provenance))
    workflow.onsuccess(lambda log: _cancel_timers())
    # Each scoring job loads its own copy of an encoder, which takes gigabytes of one machine.
    workflow.resourcescope(encoders="local")
    if "encoders" not in workflow.global_resources:
        workflow.register_resource("encoders", 1)
    return plan


def within_half_the_cores(workflow: Any, threads: int) -> int:
    """On a cluster, each job has cores of its own."""
    if workflow.remote_exec or workflow.non_local_exec:
        return threads
    return min(threads, max(workflow.cores // 2, 1))


def _job_name(rule: str, wildcards: Mapping[str, str]) -> str:
    return "-".join([rule, *(wildcards[name] for name in sorted(wildcards))])


def _complete_rules(workflow: Any, plan: StudyPlan, provenance: Provenance) -> None:
    """Give each step's rule its log, benchmark, resources and record, and one param: its call."""
    declare = workflow.rule

    def rule(name: str, **place: Any) -> Callable[[Any], Any]:
        def complete(info: Any) -> Any:
            if not (info.script or info.shellcmd):
                return declare(name=name, **place)(info)
            outputs = [*info.output.paths, *info.output.kwpaths.values()] if info.output else []
            wildcards = {each[1:-1]: each for each in re.findall(r"{\w+}", str(outputs))}
            job = _job_name(name, wildcards)
            params = info.params[1] if info.params else {}
            own_resources = info.resources[1] if info.resources else {}
            logs = {"lines": f"logs/{job}.log", "said": f"logs/{job}.json"}
            workflow.log(**{key: plan.result(path) for key, path in logs.items()})(info)
            if outputs:  # Without any, a job runs each time; a benchmark would count as one.
                workflow.benchmark(plan.result(f"benchmarks/{job}.tsv"))(info)
            workflow.resources(**_requests(plan, name), **own_resources)(info)
            workflow.params(call=lambda wildcards: _call(name, params, wildcards))(info)
            function = declare(name=name, **place)(info)
            workflow.get_rule(name).run_func = _recording(function, params, provenance)
            return function

        return complete

    workflow.rule = rule


def _requests(plan: StudyPlan, name: str) -> dict[str, Any]:
    def asking(amount: Any) -> Any:
        return lambda wildcards, threads, attempt: amount(
            plan.size(name, dict(wildcards.items()), threads), attempt
        )

    return {"mem_mb": asking(STEPS[name].memory_mb), "runtime": asking(STEPS[name].minutes)}


def _value(param: Any, wildcards: Any) -> Any:
    return param(wildcards) if callable(param) else param


def _call(name: str, params: Mapping[str, Any], wildcards: Any) -> dict[str, Any]:
    """Two params are not passed on: `reads`, a `Snapshot`, and `depends_on`, any other value."""
    step, settings = STEPS[name], {key: _value(it, wildcards) for key, it in params.items()}
    reads, module = settings.pop("reads", None), step.function.rpartition(".")[0]
    call = {
        "function": step.function,
        "code": module and code_digest(module_path(module), step.assets),
        "reads": reads and reads.digest,
        "depends_on": settings.pop("depends_on", None),
        "settings": settings,
    }
    text = json.dumps(call, sort_keys=True, default=lambda model: model.model_dump(mode="json"))
    return dict(json.loads(text))


def _recording(run: Any, declared: Mapping[str, Any], provenance: Provenance) -> Any:
    def run_and_record(inputs: Any, outputs: Any, params: Any, wildcards: Any, *rest: Any) -> None:
        provenance.forget(outputs)
        recipe = provenance.recipe(params.call, inputs)
        run(inputs, outputs, params, wildcards, *rest)
        reads = _value(declared.get("reads"), wildcards)
        if reads and not reads.still_holds():
            recipe["reads"] = "changed during the run"
            _watcher.warnings.append(
                "Your files changed during the run. Run it again to bring the results up to date."
            )
        provenance.vouch(recipe, outputs)

    return run_and_record


def _go_by_provenance(workflow: Any, provenance: Provenance) -> None:
    """In place of dates and of `.snakemake`. Snakemake still reruns all that follows a job."""
    update = DAG.update_needrun

    @cache
    def why_stale(job: Any) -> str:
        if receipt := job.output.get("receipt"):
            withdraw_if_void(receipt)
        return provenance.why_stale(provenance.recipe(job.params.call, job.input), job.output)

    async def update_needrun(dag: Any, **options: Any) -> None:
        for job in dag.jobs:
            if job.rule.name in STEPS and not dag.finished(job) and workflow.is_main_process:
                dag.reason(job).params_changed = why_stale(job)
        await update(dag, **options)

    async def no_date(job: Any) -> None:
        return None

    DAG.update_needrun, Job.output_mintime = update_needrun, property(no_date)
    type(workflow).rerun_triggers = frozenset()
    workflow.log_provenance_info = workflow.log_metadata_info = lambda *_: None


def _fork_steps() -> None:
    spawn = PythonScript.execute_script

    def execute_script(script: Any, path: str, edit: bool = False) -> None:
        if script.rulename not in STEPS or script.threads > 1 or not can_fork():
            return spawn(script, path, edit)
        job = fork_script(path, script.resources.get("tmpdir") or tempfile.gettempdir())
        with benchmarked(job.pid, script.bench_record):
            if code := exit_code(job):
                raise subprocess.CalledProcessError(code, script.rulename)

    PythonScript.execute_script = execute_script


def _cancel_timers() -> None:
    """The scheduler's would keep the process for another second."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


def _start(workflow: Any, plan: StudyPlan, provenance: Provenance) -> None:
    study, jobs = plan.study, list(workflow.dag.needrun_jobs())
    with user_errors():
        _watcher.run = locking.Run(study.results, [study.downloads, study.annotation.folder])
        for path in (path for job in jobs for path in job.output):
            if kept := provenance.set_aside_if_edited(path):
                _watcher.warnings.append(f"{path} had been edited, so it is kept as {kept}.")
    workflow.register_envvars(locking.TICKET)
    _fork_steps()
    if _watcher.quiet:
        steps = sum(job.rule.name in STEPS for job in jobs)
        _watcher.display = display_for(steps, _watcher.run.ticket)


class _Watcher(logging.Filter):
    """Follows Snakemake's events on their way to the terminal. Its own log still gets them all."""

    def __init__(self) -> None:
        super().__init__()
        self.quiet = self.executing = self._interrupted = False
        self.errors: set[str] = set()
        self.warnings: list[str] = []
        self.run: locking.Run | None = None
        self.display: Lines | None = None
        self._jobs: dict[int, str] = {}
        self._held: list[logging.LogRecord] = []
        self._failed = False
        self._handler: logging.Handler | None = None
        self._workflow: Any = None
        atexit.register(self._end)

    def attach(self, handler: logging.Handler, quiet: bool) -> logging.Handler:
        self._handler, self.quiet = handler, quiet
        handler.filters.insert(0, self)
        return handler

    def begin(self, workflow: Any) -> None:
        self._workflow = workflow
        omit_needless_tracebacks()
        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler" and not self._handler:
                self.attach(handler, False)
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._interrupt)

    def _interrupt(self, *_: Any) -> None:
        self._interrupted = True
        raise KeyboardInterrupt

    def filter(self, record: Any) -> bool:
        event = getattr(record, "event", None)
        if event == LogEvent.WORKFLOW_STARTED:
            self.executing = True
        elif event == LogEvent.ERROR:
            self._failed = True
        elif self.display and event == LogEvent.JOB_INFO and record.rule_name in STEPS:
            job = self._jobs[record.jobid] = _job_name(record.rule_name, record.wildcards)
            self.display.started(job, STEPS[record.rule_name].doing.format(**record.wildcards))
        elif self.display and event == LogEvent.JOB_FINISHED and record.job_id in self._jobs:
            self.display.finished(self._jobs[record.job_id])
        if record.levelno >= logging.WARNING:
            if tells_of_full_disk(record.msg) or (self.run and is_full(self.run.ticket)):
                self.errors.add(DISK_FULL)
            if self._interrupted or self._causes():
                return bool(self._workflow and self._workflow.output_settings.verbose)
        if self.quiet and record.levelno != logging.WARNING:
            self._held.append(record)
            return False
        return True

    def release(self, level: int) -> None:
        """Show Snakemake's own words after all."""
        held, self._held = self._held, []
        for record in held:
            if self._handler and record.levelno >= level:
                say(self._handler.format(record))

    def _causes(self) -> set[str]:
        notes = self.run.ticket.glob("*.error") if self.run else []
        return self.errors | {note.read_text("utf-8", "replace") or DISK_FULL for note in notes}

    def _end(self) -> None:
        gc.freeze()  # Or Python searches all of Snakemake for cycles as it exits.
        if self.display:
            self.display.close()
        if self.run:
            self.run.tidy()
        dag = self._workflow.dag if self._workflow else None
        if self._interrupted:
            say(f"\n{INTERRUPTED}")
        elif causes := self._causes():
            say("\n" * bool(self.run) + "\n".join(f"Error: {cause}" for cause in sorted(causes)))
        elif dag is None or any(dag.needrun_jobs()) or (self._failed and not self.run):
            self.release(logging.ERROR)
        elif self.executing and not self._workflow.dryrun:
            if self.quiet and not self.run:
                say("metaphorlab: Nothing to be done. The results are up to date.")
            jobs = [job for level in dag.toposorted() for job in sorted(level, key=str)]
            # A job with no output, which makes a sheet, ends in what to do next.
            self._say_outcome(sorted(jobs, key=lambda job: not job.output))

    def _say_outcome(self, jobs: list[Any]) -> None:
        findings: list[str] = []
        files = {}
        for job in (job for job in jobs if job.rule.name in STEPS):
            with suppress(OSError, ValueError):
                said = json.loads(Path(job.log.said).read_bytes())
                self.warnings += said["warnings"]
                findings += filter(None, [said["finding"]])
            for output, what in STEPS[job.rule.name].opens.items():
                files[what] = Path(job.output[output]).resolve()
        say_outcome(self.warnings, findings, files)


_watcher = _Watcher()
