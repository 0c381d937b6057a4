rule fit:
    """Run one method of one study on every split and budget of one dataset."""
    input:
        plan.inputs("fit"),
    output:
        plan.output("fit"),
    log:
        "data/logs/fit/{name}.log",
    conda:
        "../envs/handful.yaml"
    resources:
        mem_mb=memory("fit"),
        runtime=minutes("fit"),
    params:
        order=plan.order("fit"),
    script:
        "../scripts/job.py"


rule evaluate:
    """Judge what a fit left, with each classifier."""
    input:
        plan.inputs("evaluate"),
    output:
        plan.output("evaluate"),
    log:
        "data/logs/evaluate/{name}.log",
    conda:
        "../envs/handful.yaml"
    resources:
        mem_mb=memory("evaluate"),
        runtime=minutes("evaluate"),
    params:
        order=plan.order("evaluate"),
    script:
        "../scripts/job.py"
