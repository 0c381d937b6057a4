rule download:
    """Fetch and verify a dataset's files. On a cluster this stays on the login node."""
    input:
        plan.inputs("download"),
    output:
        directory(plan.output("download")),
    log:
        "data/logs/download/{name}.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    params:
        order=plan.order("download"),
    script:
        "../scripts/job.py"


checkpoint read:
    """Read a dataset into one form, whatever its files are. Later keys depend on the result."""
    input:
        plan.inputs("read"),
    output:
        plan.output("read"),
    log:
        "data/logs/read/{name}.log",
    conda:
        "../envs/handful.yaml"
    resources:
        mem_mb=requests.memory("read"),
        runtime=requests.minutes("read"),
    params:
        order=plan.order("read"),
    script:
        "../scripts/job.py"


rule split:
    """Draw the training and test rows that all methods share, and contaminate them."""
    input:
        plan.inputs("split"),
    output:
        plan.output("split"),
    log:
        "data/logs/split/{name}.log",
    conda:
        "../envs/handful.yaml"
    resources:
        mem_mb=requests.memory("split"),
        runtime=requests.minutes("split"),
    params:
        order=plan.order("split"),
    script:
        "../scripts/job.py"


rule features:
    """Compute a feature set, fitting only on each split's training rows."""
    input:
        plan.inputs("features"),
    output:
        plan.output("features"),
    log:
        "data/logs/features/{name}.log",
    conda:
        "../envs/handful.yaml"
    threads: requests.threads("features")
    resources:
        mem_mb=requests.memory("features"),
        runtime=requests.minutes("features"),
    params:
        order=plan.order("features"),
    script:
        "../scripts/job.py"
