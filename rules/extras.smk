from handful.experiments.reporting.schema import tables_in
from handful.experiments.studies.registry import section_path
from handful.experiments.workflow.fingerprints import code_digest

CODE, PUBLISHED = "handful.experiments.workflow.jobs", "reports/published"


rule archive:
    input:
        "<report>/archive.zip",


rule notebook:
    input:
        "<report>/explore.ipynb",


rule compare:
    input:
        "<report>/comparison.md",


rule docs:
    input:
        "docs/results.md",
        "docs/replication.md",
        "docs/performance.md",


rule pack:
    """Pack the tables, figures, picks, configuration and the user's code for a journal."""
    input:
        page="<report>/index.html",
        worklist="<jobs>/index.json",
    output:
        archive="<report>/archive.zip",
    log:
        "<logs>/pack.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    params:
        code=lambda _: code_digest([f"{CODE}.archiving.pack"]),
    script:
        "../scripts/pack_archive.py"


rule explore:
    """Execute the notebook on this run's tables."""
    input:
        notebook=Path(workflow.basedir, "reports", "explore.ipynb"),
        tables=tidy_tables,
    output:
        notebook="<report>/explore.ipynb",
    log:
        "<logs>/explore.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    script:
        "../scripts/execute_notebook.py"


rule comparison:
    """Compare this run's tables with the published ones, timings aside."""
    input:
        tables=tidy_tables,
        earlier=lambda _: [path for s in studies for path in tables_in(plan.config.compare_with, s)],
    output:
        comparison="<report>/comparison.md",
    log:
        "<logs>/comparison.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    params:
        studies=studies,
        earlier=lambda _: plan.config.compare_with,
        code=lambda _: code_digest([f"{CODE}.comparing.compare"]),
    script:
        "../scripts/compare_tables.py"


rule page:
    """Fill a page of the manual from the published tables."""
    input:
        template="docs/templates/{page}.md.jinja",
        tables=lambda _: sorted(Path(PUBLISHED).rglob("*.csv*")),
    output:
        page="docs/{page}.md",
    log:
        "<logs>/pages/{page}.log",
    localrule: True
    conda:
        "../envs/handful.yaml"
    params:
        published=lambda _: PUBLISHED,
        wrapped=lambda _: plan.reports.wrapped,
        colours=lambda _: plan.reports.colours,
        code=lambda _: code_digest([f"{CODE}.documents.fill", *map(section_path, STUDIES)]),
    script:
        "../scripts/fill_page.py"
