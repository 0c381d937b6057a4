def once_read(inputs, studies, stamps=lambda wildcards: []):
    """Input functions for a job whose key is known only when its studies' data has been read.

    Until then it asks for the readings and for what can run already, and Snakemake plans it
    again after each.
    """

    def known(wildcards):
        unread = plan.unread(studies(wildcards))
        return inputs(wildcards) + (unread or stamps(wildcards))

    def awaited(wildcards):
        for path in plan.unread(studies(wildcards)):
            checkpoints.read.get(name=Path(path).stem)
        return []

    # In this order, a reading that appears between the two is waited for, not missed.
    return [awaited, known]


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
