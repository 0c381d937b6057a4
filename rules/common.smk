def once_read(inputs, studies, stamps):
    """The input function of a job whose key is known only when its studies' data has been read.

    Until then it asks for the readings and for what can run already, and Snakemake calls it again
    after each. It names them itself: behind `checkpoints.read.get`, an existing output would pass
    for fresh and nothing would be read.
    """

    def paths(wildcards):
        unread = plan.unread(studies(wildcards))
        return inputs(wildcards) + (unread or stamps(wildcards))

    return paths


def study_inputs(rule):
    return once_read(
        plan.inputs(rule),
        lambda wildcards: [wildcards.name],
        lambda wildcards: plan.stamps([wildcards.name], rule),
    )


def shown_studies(_):
    return plan.shown(workflow.dag_settings.targets)


def index_inputs():
    return once_read(
        lambda _: [plan.section(study) for study in shown_studies(_)],
        shown_studies,
        lambda _: plan.stamps(["index"]),
    )


def goal(studies):
    """The page, and the stamps of all that it shows."""
    return once_read(
        lambda _: [plan.index], shown_studies, lambda _: plan.stamps([*studies, "index"])
    )
