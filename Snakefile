# Handful's workflow: download, read, features, fit, evaluate (or train), table, figure, index.
#
# Each measurement is a file under data/, named by a hash of all that it depends on. Starting Python
# costs more than most measurements, so a job makes a batch of them: it reads a worklist, stores
# what is missing as it goes, and leaves a flag. The plan writes the worklists, and keeps the flags
# true to what is stored. docs/workflow.md says more.

import sys
from pathlib import Path

from snakemake.utils import min_version

from handful.core.errors import InputError
from handful.experiments.studies.registry import STUDIES
from handful.experiments.workflow import resources as asks
from handful.experiments.workflow.closing import closing_message
from handful.experiments.workflow.config import run_name
from handful.experiments.workflow.plan import MEASURING_RULES, Plan
from handful.experiments.workflow.pool import Pool
from handful.experiments.workflow.publishing import keep_edited
from handful.experiments.workflow.worklists import read_worklist

min_version("9.20")


configfile: Path(workflow.basedir, "config", "config.yaml")


report: "reports/captions/workflow.rst"


RUN = run_name(config, workflow.config_settings.configfiles)
JOBS, REPORT = f"data/jobs/{RUN}", f"reports/{RUN}"


pathvars:
    jobs=JOBS,
    report=REPORT,
    logs=f"data/logs/{RUN}",


wildcard_constraints:
    study="|".join(STUDIES),
    dataset="[^/]+",
    features="[^/]+",
    batch=r"\d+",


# A job on a cluster reads this file again, and needs only its worklist.
plan, studies = None, []
if workflow.is_main_process:
    try:
        given, cores = workflow.config_settings, workflow.resource_settings.cores or 1
        plan = Plan(config, given.configfiles, cores, given.overwrite_config)
        plan.post()
    except InputError as error:
        sys.exit(f"Error: {error}")
    studies = plan.studies


rule all:
    default_target: True
    input:
        "<report>/index.html",


include: "rules/common.smk"
include: "rules/data.smk"
include: "rules/measure.smk"
include: "rules/report.smk"
include: "rules/extras.smk"


onstart:
    asked = workflow.dag_settings
    keep_edited(asked.targets, Path(REPORT))
    plan.forget_failures(MEASURING_RULES if asked.forceall else asked.forcerun)
    if workflow.local_exec:
        Pool().open()


onsuccess:
    report = read_worklist(f"{JOBS}/index.json")
    print(closing_message(report, workflow.dag_settings.targets), file=sys.stderr)
