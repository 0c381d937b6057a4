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
    threads: needs.threads("fit")
    resources:
        mem_mb=needs.memory("fit"),
        runtime=needs.minutes("fit"),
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
    threads: needs.threads("evaluate")
    resources:
        mem_mb=needs.memory("evaluate"),
        runtime=needs.minutes("evaluate"),
    params:
        order=plan.order("evaluate"),
    script:
        "../scripts/job.py"
