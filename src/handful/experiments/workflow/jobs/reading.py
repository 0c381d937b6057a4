"""Reads a dataset's files into the one form that later steps use."""

import json
from pathlib import Path

from handful.catalogue.sources import read_source
from handful.core.files import write_text
from handful.datasets.features.defaults import default_features
from handful.experiments.workflow.jobs.stored import laid_out
from handful.experiments.workflow.storage import arrays_digest, save_result
from handful.experiments.workflow.worklists import Reading, Summary


def read(work: Reading) -> None:
    """Store the dataset under a hash of its content, and what the plan must learn from it."""
    dataset = read_source(**work["source"])
    print(*dataset.notes, *dataset.skipped, sep="\n")
    record, arrays = laid_out(dataset)
    # Neither the wording of the notes nor where the files lie changes a result.
    facts = record | {"notes": None, "skipped": len(record["skipped"]), "sources": None}
    file = Path(f"data/datasets/{work['dataset']}-{arrays_digest(arrays, facts)}.npz")
    save_result(file, work["source"], [(record, arrays)])
    summary = Summary(
        file=str(file),
        default_features=default_features(dataset),
        target=dataset.target,
        rows=len(dataset),
        classes=int(dataset.y.max(initial=0)) + 1,
        sources=list(dataset.sources),
    )
    write_text(Path(work["summary"]), json.dumps(summary, indent=1))
