"""Handful's workflow. `handful.workflow.plan` decides what runs; the rules say how."""

import sys
from pathlib import Path

from snakemake.utils import min_version

from handful.core.errors import InputError
from handful.workflow.plan import Plan
from handful.workflow.studies import STUDIES

min_version("9.20")


configfile: Path(workflow.basedir, "config", "config.yaml")


try:
    plan = Plan(config, workflow.config_settings.configfiles)
except InputError as error:
    sys.exit(f"Configuration error: {error}")


rule all:
    default_target: True
    input:
        plan.index,


include: "rules/data.smk"
include: "rules/cells.smk"
include: "rules/report.smk"


for study in ["figures", *plan.studies]:

    rule:
        name:
            study
        input:
            plan.index,


onsuccess:
    print(plan.closing_message(workflow.dag_settings.targets), file=sys.stderr)
