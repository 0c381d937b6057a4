rule fit:
    """Run a batch of methods on each split and budget that has no result in data/results/."""
    input:
        features="<jobs>/{study}/{dataset}/features.done",
        environments=environments,
        worklist=ancient("<jobs>/{study}/{dataset}/{features}/{batch}/fit.json"),
    output:
        done="<jobs>/{study}/{dataset}/{features}/{batch}/fit.done",
    log:
        "<logs>/{study}/{dataset}/{features}/{batch}/fit.log",
    conda:
        "../envs/handful.yaml"
    threads: asks.threads("fit")
    resources:
        mem_mb=asks.memory("fit"),
        runtime=asks.minutes("fit"),
    script:
        "../scripts/fit_methods.py"


rule evaluate:
    """Train each classifier on what those fits left, and score it on the test set."""
    input:
        fits="<jobs>/{study}/{dataset}/{features}/{batch}/fit.done",
        worklist=ancient("<jobs>/{study}/{dataset}/{features}/{batch}/evaluate.json"),
    output:
        done="<jobs>/{study}/{dataset}/{features}/{batch}/evaluate.done",
    log:
        "<logs>/{study}/{dataset}/{features}/{batch}/evaluate.log",
    conda:
        "../envs/handful.yaml"
    threads: asks.threads("evaluate")
    resources:
        mem_mb=asks.memory("evaluate"),
        runtime=asks.minutes("evaluate"),
    script:
        "../scripts/score_classifiers.py"


rule train:
    """As `evaluate`, where a network is among the classifiers. It asks a cluster for a GPU."""
    input:
        fits="<jobs>/{study}/{dataset}/{features}/{batch}/fit.done",
        worklist=ancient("<jobs>/{study}/{dataset}/{features}/{batch}/train.json"),
    output:
        done="<jobs>/{study}/{dataset}/{features}/{batch}/train.done",
    log:
        "<logs>/{study}/{dataset}/{features}/{batch}/train.log",
    conda:
        "../envs/handful.yaml"
    threads: asks.threads("train")
    resources:
        mem_mb=asks.memory("train"),
        runtime=asks.minutes("train"),
        gpu=1,
    script:
        "../scripts/score_classifiers.py"


rule environment:
    """Build the conda environment of a method that is a command."""
    input:
        definition=environment_file,
    output:
        folder=directory(".snakemake/environments/{key}"),
    log:
        "<logs>/environments/{key}.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    script:
        "../scripts/create_environment.py"
