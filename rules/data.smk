rule download:
    """Fetch and verify a dataset's files, into data/raw/. On a cluster it stays on the login node."""
    input:
        worklist=ancient("<jobs>/datasets/{dataset}/download.json"),
    output:
        done="<jobs>/datasets/{dataset}/download.done",
    log:
        "<logs>/datasets/{dataset}/download.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    script:
        "../scripts/download_files.py"


checkpoint read:
    """Read a dataset into one form, in data/datasets/. Later keys start from its content."""
    input:
        files=raw_files,
        worklist=ancient("<jobs>/datasets/{dataset}/read.json"),
    output:
        done="<jobs>/datasets/{dataset}/read.done",
    log:
        "<logs>/datasets/{dataset}/read.log",
    conda:
        "../envs/handful.yaml"
    resources:
        mem_mb=asks.memory("read"),
        runtime=asks.minutes("read"),
    script:
        "../scripts/read_dataset.py"


rule features:
    """Draw the splits that all methods share, and fit the features on each one's training rows."""
    input:
        datasets=readings,
        worklist=ancient("<jobs>/{study}/{dataset}/features.json"),
    output:
        done="<jobs>/{study}/{dataset}/features.done",
    log:
        "<logs>/{study}/{dataset}/features.log",
    conda:
        "../envs/handful.yaml"
    threads: asks.threads("features")
    resources:
        mem_mb=asks.memory("features"),
        runtime=asks.minutes("features"),
    script:
        "../scripts/compute_features.py"
