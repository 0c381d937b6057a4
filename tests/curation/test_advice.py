"""Each piece of advice that an error or a note gives works when it is followed."""

import ast
import re
import shlex
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import ROOT, image_records, write_digits

import handful as hf
from handful.cli.main import _as_flags, main
from handful.datasets.networks.hub import ENGLISH, ModelFiles

RNG, ROWS = np.random.default_rng(0), np.arange(40)
PLAIN = pd.DataFrame(RNG.normal(size=(40, 2)).round(2), columns=["a", "b"])
LABELLED = PLAIN.assign(label=["x", "y"] * 20)
NOTES = [f"note {row} is about the weather" for row in ROWS]
TABLES = {
    "labelled": LABELLED,
    "two": PLAIN.assign(sex=list("mmff") * 10, survived=ROWS % 2),
    "uncoded": PLAIN.assign(grade=ROWS % 2),
    "salary": LABELLED.assign(salary=20_000 + 97 * ROWS**2),
    "store": LABELLED.assign(store_id=["S1", "S2", "S3", "S4"] * 10),
    "leak": LABELLED.assign(name=["ex", "why"] * 20),
    "slip": LABELLED.assign(size=[*(ROWS[1:] / 4), "big"]),
    "days": LABELLED.assign(day=[f"{1 + row % 12:02}/03/2024" for row in ROWS]),
    "named": PLAIN.assign(label=[f"name{row}" for row in ROWS], kind=["x", "y"] * 20),
    "ages": pd.concat([PLAIN] * 3).assign(label=np.tile(ROWS + 18, 3)),
    "asked": pd.concat([PLAIN] * 2).assign(label=[*(np.arange(79) % 21 / 7), "ask"]),
    "notes": LABELLED.assign(note=NOTES),
    "texts": LABELLED[["label"]].assign(note=NOTES),
    "tags": LABELLED.assign(tag=["red", "green", "blue", "grey"] * 10),
    "vectors": LABELLED.assign(note=NOTES, vector=RNG.normal(size=(40, 32)).tolist()),
    "sensors": PLAIN.set_axis([3, 70], axis=1),
}
SELECT = "select --method kmedoids"

# A command, a part of what it says, and the options to add with what those must bring about.
CASES = [
    (
        "audit two.csv",
        "could be the label",
        {"--label survived": "in 2 classes", "--label none": "40 rows."},
    ),
    (
        "audit salary.csv",
        "id or a quantity",
        {"--ignore salary": "2 column(s)", "--keep salary": "3 column(s)"},
    ),
    ("audit store.csv", "as ids", {"--keep store_id": "Categories: 'store_id'"}),
    ("audit leak.csv", "repeating the label", {"--keep name": "Categories: 'name'"}),
    (
        "audit slip.csv",
        "not a number",
        {"--category size": "'size' (40)", "--ignore size": "as asked"},
    ),
    ("audit days.csv", "month first", {"--day-first yes": "Dates", "--day-first no": "Dates"}),
    (
        "audit marks.csv",
        "or thousands",
        {"--decimal point": "Checked", "--decimal comma": "Checked"},
    ),
    ("audit sensors.csv", "no header", {"--header yes": "Checked 40 rows"}),
    (
        "audit named.csv",
        "so it is no class",
        {"--label kind": "in 2 classes", "--label none": "40 rows."},
    ),
    (
        "audit uncoded.csv --label grade",
        "holds classes",
        {"--target number": "a number to predict"},
    ),
    (
        "audit ages.csv",
        "different whole",
        {"--target classes": "40 classes", "--target number": "to predict"},
    ),
    ("audit asked.csv", "not a number", {"--target classes": "in 22 classes"}),
    ("audit notes.csv", "Text:", {"--ignore note": "(standardised)"}),
    ("audit vectors.csv", "Only shown", {"--text note": "(embeddings)"}),
    ("audit notes.csv --features raw", "leave the text out", {"--features tfidf": "Checked"}),
    (
        "audit texts.csv --features raw",
        "Text needs",
        {"--features tfidf": "40 texts", "--features embeddings": "40 texts"},
    ),
    ("audit tags.csv --features tfidf", "need text", {"--text tag": "Checked"}),
    ("audit tags.csv --features embeddings", "images or text", {"--text tag": "Checked"}),
    (
        f"audit texts.csv --features raw --model {ENGLISH}",
        "only goes",
        {"--features embeddings": "Checked"},
    ),
    (
        "audit lists.parquet",
        "several labels",
        {"--label kind": "in 2 classes", "--ignore labels": "in 2 classes"},
    ),
    ("audit pictures.parquet", "Left out", {"--ignore image": "Checked 24 rows"}),
    (
        "audit nested",
        "outer folders",
        {"--label outer": "in 2 classes", "--label inner": "in 3 classes"},
    ),
    (
        "audit loose",
        "outside the folders",
        {"--label none": "Checked 8 images.", "--label outer": "Checked"},
    ),
    ("audit flat", "holds their labels", {"--labels flat/truth.csv": "in 2 classes"}),
    ("audit flat --label kind", "no metadata", {"--labels both.csv": "in 2 classes"}),
    ("audit flat --labels both.csv", "could be the label", {"--label size": "in 3 classes"}),
    (
        "annotate labelled.csv",
        "to start",
        {"--suggest 3": "3 sample(s)", "--labels sheet.csv": "2 given"},
    ),
    (
        f"{SELECT} uncoded.csv --per-class 2",
        "needs labels",
        {"--count 3": "Kept 3", "--label grade": "Kept 4"},
    ),
    (
        f"{SELECT} ages.csv --target number --per-class 1",
        "no meaning",
        {"--count 3": "Kept 3", "--share 10%": "Kept 12", "--target classes": "Kept 40"},
    ),
    (
        f"{SELECT} labelled.csv",
        "how many",
        {
            "--per-class 1": "Kept 2",
            "--count 3": "Kept 3",
            "--share 0.1": "Kept 4",
            "--within 50": "Kept",
        },
    ),
]
# Those that the tests below follow, and one that only names the options already given.
OTHERS = (
    "Did you mean",
    "as a pair",
    "not both",
    "only names image",
    "a network",
    "PyTorch",
    "dozens of times",  # test_convnets.py follows it.
    "holds no numbers",
)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("advice")
    for name, table in TABLES.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    prices = [f"{1 + row % 9}.{100 + row}" if row % 2 else 700 + row for row in ROWS]
    LABELLED[["label"]].assign(price=prices).to_csv(folder / "marks.csv", index=False, sep=";")
    PLAIN.assign(labels=[[0, 1], [1]] * 20, kind=LABELLED.label).to_parquet(
        folder / "lists.parquet"
    )
    (folder / "sheet.csv").write_text("index,label\n0,x\n1,y\n")
    for outer in "ab":
        write_digits(folder / "nested" / outer, "xyz", 2)
    write_digits(folder / "loose", [".", "."], 3)
    write_digits(folder / "loose", ["old"], 2)
    paths = write_digits(folder / "flat", [".", "."])
    truth = pd.DataFrame({"file": [p.name for p in paths], "kind": ["o"] * 12 + ["i"] * 12})
    truth.to_csv(folder / "flat" / "truth.csv", index=False)
    truth.assign(size=list("sml") * 8).to_csv(folder / "both.csv", index=False)
    pictures = {"image": image_records(paths), "label": truth.kind, "a": PLAIN.a[:24]}
    pd.DataFrame(pictures).to_parquet(folder / "pictures.parquet")
    return folder


@pytest.fixture
def run(files, tmp_path, monkeypatch, capsys):
    """Return whether a command worked, and all that it said."""
    monkeypatch.chdir(files)

    def run(command):
        try:
            main([*shlex.split(command), "--out", str(tmp_path / command.split()[0])])
        except SystemExit as stop:
            return False, "".join(capsys.readouterr()) + str(stop)
        return True, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(("command", "cause", "remedies"), CASES, ids=[c[0] for c in CASES])
def test_advice_that_names_an_option(run, command, cause, remedies):
    (advice,) = (line for line in run(command)[1].splitlines() if cause in line)
    for options, effect in remedies.items():
        assert options.split()[0] in advice
        is_size = options.startswith(("--count", "--share"))
        has_worked, said = run(
            f"{re.sub(r'--per-class .', '', command) if is_size else command} {options}"
        )
        assert has_worked, said
        assert effect in said


def test_no_advice_goes_untried(run):
    """Every message that tells the user to give an option is among those above."""
    said, untried = " ".join(run(command)[1] for command, _, _ in CASES), []
    for file in [
        f for part in ("datasets", "curation") for f in (ROOT / "src/handful" / part).rglob("*.py")
    ]:
        nodes = list(ast.walk(ast.parse(file.read_text())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in (n for n in nodes if isinstance(n, ast.Constant) and n not in docstrings):
            text = str(node.value)
            is_advice = re.search(r"(?i)\b(give|with|use|unless|as|leave|needs|or|mean) `", text)
            parts = _as_flags(text).split("{}")
            if (
                is_advice
                and not any(o in text for o in OTHERS)
                and not all(p in said for p in parts)
            ):
                untried.append(text)
    assert untried == []


def test_advice_to_give_something_else(run):
    assert "Give their folder" in run("audit flat/truth.csv")[1]
    assert "in 2 classes" in run("audit flat --labels flat/truth.csv")[1]
    assert "Did you mean --for svm" in run("select labelled.csv --count 4 --model svm")[1]
    assert run(f"{SELECT} labelled.csv --count 4 --for svm")[0]
    y = LABELLED.label
    with pytest.raises(ValueError, match="as a pair"):
        hf.select(PLAIN, y, count=4, test=PLAIN + 1)
    assert len(hf.select(PLAIN, y, count=4, test=(PLAIN + 1, y), method="kmedoids").cost)
    with pytest.raises(ValueError, match="not both"):
        hf.audit(LABELLED, y, label="label")
    assert hf.audit(LABELLED, y).summary == hf.audit(LABELLED, label="label").summary


def test_the_ways_on_without_a_network(run, monkeypatch, tmp_path):
    import huggingface_hub

    folder = ModelFiles(ENGLISH).get("model.safetensors").parent
    assert run("audit texts.csv")[0]
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "empty"))
    for command, offline in (
        ("audit texts.csv", "tfidf"),
        ("audit flat --features embeddings", "pixels"),
    ):
        has_worked, said = run(command)
        assert not has_worked
        assert re.search(f"with a network.*--model.*--features {offline}", said)
        assert run(f"{command} --features {offline}")[0]
    assert run(f"audit texts.csv --model {folder}")[0]


def test_a_model_that_needs_the_extra(run, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    (tmp_path / "model").mkdir()
    Path(tmp_path / "model/config.json").write_text('{"architectures": ["ViTModel"]}')
    assert "Leave --model out" in run(f"audit flat --model {tmp_path / 'model'}")[1]
    assert run("audit loose --label none --features embeddings")[0]
