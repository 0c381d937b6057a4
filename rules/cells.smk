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
    threads: requests.threads("fit")
    resources:
        mem_mb=requests.memory("fit"),
        runtime=requests.minutes("fit"),
    params:
        order=plan.order("fit"),
    script:
        "../scripts/job.py"


rule evaluate:
    """Evaluate what a fit left, with each classifier."""
    input:
        plan.inputs("evaluate"),
    output:
        plan.output("evaluate"),
    log:
        "data/logs/evaluate/{name}.log",
    conda:
        "../envs/handful.yaml"
    threads: requests.threads("evaluate")
    resources:
        mem_mb=requests.memory("evaluate"),
        runtime=requests.minutes("evaluate"),
    params:
        order=plan.order("evaluate"),
    script:
        "../scripts/job.py"
