"""Checks every table each night, with one Airflow 3 task for each job file."""

import os
import re
from datetime import datetime, timedelta, timezone
from pathlib import Path

from airflow.exceptions import AirflowException, AirflowFailException
from airflow.providers.standard.hooks.subprocess import SubprocessHook
from airflow.sdk import DAG, BaseOperator

LAUNCHER = os.environ.get("CROSSCHECK_LAUNCHER", "/opt/crosscheck/bin/crosscheck")
JOBS = Path(os.environ.get("CROSSCHECK_JOBS", "/etc/crosscheck/jobs"))
OUTPUT = os.environ.get("CROSSCHECK_OUTPUT", "/var/lib/crosscheck/results")


class CrosscheckOperator(BaseOperator):
    """Runs one job. Only a check that could not be done is worth a retry."""

    def __init__(self, *, job: str, **kwargs):
        super().__init__(**kwargs)
        self.job = job
        self.hook = None

    def execute(self, context):
        # Every try of a night has the same run ID, so the history keeps one row for it.
        run_id = re.sub(r"[^A-Za-z0-9_.-]", "-", context["run_id"])
        command = [LAUNCHER, "run", self.job, "--run-id", run_id, "--output", f"{OUTPUT}/{run_id}"]
        self.hook = SubprocessHook()
        exit_code = self.hook.run_command(command, cwd=str(JOBS)).exit_code
        if exit_code == 1:
            raise AirflowFailException("The copy is inconsistent; the report is in this log")
        if exit_code != 0:
            raise AirflowException("The table could not be checked; the cause is in this log")

    def on_kill(self):
        if self.hook:
            self.hook.send_sigterm()


with DAG(
    dag_id="crosscheck",
    schedule="0 2 * * *",
    start_date=datetime(2024, 1, 1, tzinfo=timezone.utc),
    catchup=False,
    max_active_runs=1,
    # Each task is a JVM with its own connections to the source.
    max_active_tasks=4,
    default_args={"retries": 2, "retry_delay": timedelta(minutes=10)},
):
    for job_file in sorted(JOBS.glob("*.json")):
        CrosscheckOperator(task_id=re.sub(r"[^\w.-]", "_", job_file.stem), job=str(job_file))
