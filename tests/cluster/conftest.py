"""A real Slurm of one node, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from terminal import require, wait_for

CONFIG = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket={folder}/munge.socket
SlurmUser=root
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
KillWait=2
MinJobAge=3600
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000
PartitionName=main Nodes=localhost Default=YES State=UP
"""
# A job's srun reads /etc/slurm/slurm.conf whatever SLURM_CONF says. The daemons and their jobs get
# a view of their own, so a real configuration there is never touched.
PRIVATELY = ["unshare", "--mount", "--uts", "sh", "-ec"]
PRIVATELY += ['hostname localhost; mount --bind "$0" /etc/slurm; exec "$@"']


class Slurm:
    def __init__(self, folder):
        # The user's own account or partition does not exist here.
        own = ("SLURM_", "SBATCH_", "SQUEUE_")
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(own)}
        self.env["SLURM_CONF"] = f"{folder}/slurm.conf"
        self.env["PATH"] += ":/usr/sbin"

    def ask(self, *command):
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout

    def jobs(self, rule="", states="all"):
        """The id, state, CPUs, memory and time limit of a rule's jobs, oldest first."""
        listed = self.ask(
            "squeue", "-h", f"--states={states}", "--sort=i", "-o%i %T %c %m %l %k %j"
        )
        return [line.split()[:5] for line in listed.splitlines() if rule in line]


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


@pytest.fixture
def slurm():
    with ExitStack() as stack:
        # Short, as it holds a socket.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="slurm")))
        cluster = Slurm(folder)
        programs = ("munged", "slurmctld", "slurmd", "sbatch")
        require(
            all(shutil.which(name, path=cluster.env["PATH"]) for name in programs),
            "Debian's slurmctld, slurmd, slurm-client and munge",
        )
        require(
            os.geteuid() == 0 and not subprocess.run([*PRIVATELY, folder, "true"]).returncode,
            "root, with the right to mount",
        )
        folder.chmod(0o755)
        (folder / "slurm.conf").write_text(CONFIG.format(folder=folder, ports=free_ports()))
        (folder / "key").touch(0o600)
        (folder / "key").write_bytes(os.urandom(128))

        def start(*command):
            daemon = subprocess.Popen([*PRIVATELY, folder, *command], env=cluster.env)
            stack.callback(daemon.wait)
            stack.callback(daemon.terminate)

        files = [f"--{name}-file={folder}/{name}" for name in ("key", "pid", "seed")]
        start("munged", "--foreground", f"--socket={folder}/munge.socket", *files)
        wait_for((folder / "munge.socket").exists, seconds=30)
        start("slurmctld", "-D")
        start("slurmd", "-D")
        wait_for(lambda: "idle" in cluster.ask("sinfo", "-h", "-o%T"), seconds=60)
        yield cluster
        cluster.ask("scancel", "--partition=main")
        wait_for(lambda: not cluster.jobs(states="running,completing"), seconds=60)
