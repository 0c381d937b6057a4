rule notebook:
    input:
        f"{plan.folder}/explore.ipynb",


rule compare:
    input:
        f"{plan.folder}/comparison.md",


rule docs:
    input:
        "docs/results.md",
        "docs/replication.md",
        "docs/performance.md",


rule explore:
    """Execute the notebook on this run's tables."""
    input:
        Path(workflow.basedir, "reports", "explore.ipynb"),
        plan.inputs("explore"),
    output:
        f"{plan.folder}/explore.ipynb",
    log:
        f"data/logs/explore/{plan.config.run}.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    params:
        order=plan.order("explore"),
    script:
        "../scripts/job.py"


rule comparison:
    """Compare this run's tables with the published ones, timings aside."""
    input:
        plan.inputs("comparison"),
    output:
        f"{plan.folder}/comparison.md",
    log:
        f"data/logs/comparison/{plan.config.run}.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    params:
        order=plan.order("comparison"),
    script:
        "../scripts/job.py"


rule page:
    """Fill a page of the manual from the published tables."""
    input:
        "docs/templates/{page}.md.jinja",
        plan.inputs("page"),
    output:
        "docs/{page}.md",
    log:
        "data/logs/page/{page}.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    params:
        order=plan.order("page"),
    script:
        "../scripts/job.py"
