rule stamp:
    """Mark the key of a table or page, in place of any earlier one."""
    output:
        f"{plan.folder}/sections/keys/{{job}}/{{key}}",
    log:
        f"data/logs/stamp/{plan.config.run}/{{job}}/{{key}}.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    shell:
        'rm -f "$(dirname {output:q})"/* 2>{log:q} && touch {output:q}'


rule table:
    """Gather a study's measurements, one per row."""
    input:
        study_inputs("table"),
    output:
        f"{plan.folder}/tables/{{name}}.csv",
    log:
        f"data/logs/table/{plan.config.run}/{{name}}.log",
    wildcard_constraints:
        name="|".join(name for name in STUDIES if not STUDIES[name].has_details),
    conda:
        "../envs/handful.yaml"
    resources:
        mem_mb=requests.memory("table"),
        runtime=requests.minutes("table"),
    params:
        order=plan.order("table"),
    script:
        "../scripts/job.py"


use rule table as table_with_details with:
    output:
        f"{plan.folder}/tables/{{name}}.csv",
        f"{plan.folder}/tables/{{name}}_details.csv",
    wildcard_constraints:
        name="|".join(name for name in STUDIES if STUDIES[name].has_details),


rule section:
    """Draw a study's figures and format its tables."""
    input:
        study_inputs("section"),
    output:
        plan.section("{name}"),
        report(
            directory(f"{plan.folder}/figures/{{name}}"),
            patterns=["{figure}.png"],
            caption="../reports/captions/figure.rst",
            category="{name}",
            labels={"figure": "{figure}"},
        ),
        directory(f"{plan.folder}/tables/{{name}}"),
    log:
        f"data/logs/section/{plan.config.run}/{{name}}.log",
    wildcard_constraints:
        name="|".join(STUDIES),
    conda:
        "../envs/handful.yaml"
    resources:
        mem_mb=requests.memory("section"),
        runtime=requests.minutes("section"),
    params:
        order=plan.order("section"),
    script:
        "../scripts/job.py"


rule figure:
    """Draw one figure alone."""
    input:
        study_inputs("figure"),
    output:
        f"{plan.folder}/figures/{{name}}/{{figure}}.{{format,pdf|png|svg}}",
    log:
        f"data/logs/figure/{plan.config.run}/{{name}}/{{figure}}.{{format}}.log",
    wildcard_constraints:
        name="|".join(STUDIES),
    conda:
        "../envs/handful.yaml"
    resources:
        mem_mb=requests.memory("figure"),
        runtime=requests.minutes("figure"),
    params:
        order=plan.order("figure"),
    script:
        "../scripts/job.py"


rule index:
    """Join the sections into one page."""
    input:
        index_inputs(),
    output:
        f"{plan.folder}/index.html",
        f"{plan.folder}/failed.txt",
    log:
        f"data/logs/index/{plan.config.run}.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    params:
        order=plan.order("index"),
    script:
        "../scripts/job.py"
