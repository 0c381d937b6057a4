# Handful's workflow. handful.experiments.workflow.plan decides what runs; the rules say how.

import sys
from pathlib import Path

from snakemake.utils import min_version

from handful.core.errors import InputError
from handful.experiments.workflow.plan import Plan
from handful.experiments.workflow.resources import Resources as JobResources  # Snakemake has one.
from handful.experiments.studies.registry import STUDIES

min_version("9.20")


configfile: Path(workflow.basedir, "config", "config.yaml")


report: "reports/captions/workflow.rst"


try:
    plan = Plan(config, workflow.config_settings.configfiles)
except InputError as error:
    sys.exit(f"Configuration error: {error}")
requests = JobResources(plan)


include: "rules/common.smk"


rule all:
    default_target: True
    input:
        goal(plan.studies),


include: "rules/data.smk"
include: "rules/cells.smk"
include: "rules/report.smk"
include: "rules/extras.smk"


for study in ["figures", *plan.studies]:

    rule:
        name:
            study
        input:
            goal(plan.studies if study == "figures" else [study]),


onstart:
    # Snakemake's rate limiter leaves a recurring timer behind for each finished job, which in a
    # long run takes much of a core. Its default of 100 jobs a second limits nothing here.
    limiter = getattr(workflow.scheduler, "job_rate_limiter", None)
    if limiter and limiter.max_jobs >= 100 * limiter.timespan:
        workflow.scheduler.job_rate_limiter = None


onsuccess:
    print(plan.closing_message(workflow.dag_settings.targets), file=sys.stderr)
