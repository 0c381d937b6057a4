rule table:
    """Gather a study's measurements, one per row, and any table of details beside it."""
    input:
        unpack(measurements),
        worklist="<jobs>/{study}/table.json",
    output:
        table="<report>/tables/{study}.csv",
    log:
        "<logs>/{study}/table.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    script:
        "../scripts/gather_table.py"


rule figure:
    """Fill figures/{study}/ and tables/{study}/. As outputs they would lose the user's files."""
    input:
        table=tidy_table,
        worklist="<jobs>/{study}/figure.json",
    output:
        section="<report>/sections/{study}.json",
        previews=report(
            directory("<jobs>/{study}.figures"),
            patterns=["{figure}.png"],
            caption="../reports/captions/figure.rst",
            category="{study}",
            labels={"figure": "{figure}"},
        ),
    log:
        "<logs>/{study}/figure.log",
    conda:
        "../envs/handful.yaml"
    resources:
        mem_mb=asks.memory("figure"),
        runtime=asks.minutes("figure"),
    script:
        "../scripts/draw_section.py"


rule one_figure:
    """Draw one figure alone."""
    input:
        table=tidy_table,
        worklist="<jobs>/{study}/figure.json",
    output:
        figure="<report>/figures/{study}/{figure}.{format,pdf|png|svg}",
    log:
        "<logs>/{study}/figure/{figure}.{format}.log",
    conda:
        "../envs/handful.yaml"
    resources:
        mem_mb=asks.memory("figure"),
        runtime=asks.minutes("figure"),
    script:
        "../scripts/draw_one_figure.py"


rule index:
    """Write the summary and a page for each study, and describe the run."""
    input:
        sections=expand("<report>/sections/{study}.json", study=studies),
        worklist="<jobs>/index.json",
    output:
        page="<report>/index.html",
        paper="<report>/paper.tex",
        config="<report>/config.yaml",
        description="<report>/run.json",
        failed="<report>/failed.txt",
    log:
        "<logs>/index.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    script:
        "../scripts/write_index.py"


rule figures:
    input:
        rules.index.output,


# A study as a target builds its section, and a page of whichever sections are up to date.
for study in studies:

    rule:
        name:
            study
        input:
            section=f"<report>/sections/{study}.json",
            worklist="<jobs>/index.json",
        output:
            done=f"<jobs>/{study}/index.done",
        log:
            f"<logs>/{study}/index.log",
        localrule: True
        conda:
            "../envs/handful.yaml"
        script:
            "../scripts/write_index.py"
