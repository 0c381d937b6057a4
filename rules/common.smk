# Input functions. A job on a cluster has no plan, so it reads its own inputs from its worklist.
# It is also asked for the inputs of the local rules before it, and has no use for those.


def raw_files(wildcards):
    """A download, or the user's own files. Their content is in the key, so their times are not."""
    return ancient(read_worklist(f"{JOBS}/datasets/{wildcards.dataset}/read.json")["needs"])


def readings(wildcards):
    """A benchmark's dataset, and any that its foreign images come from."""
    if plan:  # Snakemake asks again after each `read`, whose content the later keys start from.
        plan.update()
    return read_worklist(f"{JOBS}/{wildcards.study}/{wildcards.dataset}/features.json")["needs"]


def environments(wildcards):
    batch = "{study}/{dataset}/{features}/{batch}".format(**wildcards)
    return ancient(read_worklist(f"{JOBS}/{batch}/fit.json")["needs"])


def environment_file(wildcards):
    return ancient(plan.environment_file(wildcards.key)) if plan else []


def measurements(wildcards):
    """A study's readings, splits, fits and scores. How they are batched depends on the readings."""
    if not plan:
        return {}
    plan.update()
    return plan.needs(wildcards.study)


def tidy_table(wildcards):
    """The run's own; or, for a redraw, any that the configuration names."""
    section = read_worklist(f"{JOBS}/{wildcards.study}/figure.json")
    return section["tables"][:1] if section["has_results"] else section["tables"]


def tidy_tables(wildcards):
    return [plan.reports.tables(study)[0] for study in studies]
