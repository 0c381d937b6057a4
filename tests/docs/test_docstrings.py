"""What the API reference shows. A new name joins by being made public."""

import doctest
from inspect import getdoc, isabstract, isclass, signature

import griffe
import numpy as np
import pytest
from sklearn.base import BaseEstimator

import handful
from handful.datasets.dataset import Dataset

PUBLIC = {name: getattr(handful, name) for name in handful.__all__} | {"Dataset": Dataset}
CLASSES = [name for name, item in PUBLIC.items() if isclass(item)]
METHODS = [n for n in CLASSES if issubclass(PUBLIC[n], BaseEstimator) and not isabstract(PUBLIC[n])]
RESULTS = ("Annotation", "Audit", "Selection")
# Users are handed these, or raise them; they pass no parameters of ours.
WITHOUT_PARAMETERS = {*RESULTS, "NotApplicableError", "SelectionWarning"}


def sections(name):
    assert PUBLIC[name].__doc__, "It needs a docstring of its own."
    parsed = griffe.Docstring(getdoc(PUBLIC[name])).parse("numpy", warnings=False)
    return {(section.title or section.kind.value).lower(): section.value for section in parsed}


@pytest.mark.parametrize("name", sorted(PUBLIC.keys() - WITHOUT_PARAMETERS))
def test_every_parameter_is_described_in_order(name):
    described = sections(name).get("parameters", [])
    assert [entry.name for entry in described] == list(signature(PUBLIC[name]).parameters)
    assert [entry.name for entry in described if not (entry.annotation and entry.description)] == []


@pytest.mark.parametrize("name", METHODS)
def test_every_method_names_its_source(name):
    assert sections(name)["references"].description.strip()


@pytest.mark.parametrize("name", sorted(PUBLIC.keys() - {"load_result"}))
def test_its_example_runs_and_prints_what_it_shows(name):
    if name == "ConvNet":
        pytest.importorskip("torch")
    text = "\n".join(part for _, part in sections(name)["examples"])
    test = doctest.DocTestParser().get_doctest(text, {"handful": handful, "np": np}, name, None, 0)
    assert name in text or name in RESULTS
    assert any(example.want for example in test.examples), "It should show a result."
    assert doctest.DocTestRunner(verbose=False).run(test).failed == 0
