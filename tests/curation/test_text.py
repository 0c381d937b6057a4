"""Text through the three commands."""

import json
from itertools import product

import pandas as pd
import pytest

import handful as hf

SUBJECTS = {
    "food": ["pizza", "soup", "salad", "cake", "noodles"],
    "pets": ["dog", "kitten", "parrot", "rabbit", "hamster"],
}
FORMS = ['I like the "{}", really', "Where is my {}?", "=The {} was <b>fine</b>", "No {}\nfor me"]
TABLE = pd.DataFrame(
    [
        (form.format(word), label)
        for label, words in SUBJECTS.items()
        for word, form in product(words, FORMS)
    ],
    columns=["text", "topic"],
)
OPTIONS = {"per_class": 3, "method": "kmedoids"}


def test_every_form_of_text_gives_the_same_picks(tmp_path):
    TABLE.to_csv(tmp_path / "t.csv", index=False)
    TABLE.to_json(tmp_path / "t.jsonl", orient="records", lines=True)
    for row, (text, label) in TABLE.iterrows():
        (tmp_path / "texts" / label).mkdir(parents=True, exist_ok=True)
        (tmp_path / "texts" / label / f"{row}.txt").write_text(text)
    (tmp_path / "texts" / "README.md").write_text("About these texts")
    expected = hf.select(TABLE.text.tolist(), TABLE.topic, **OPTIONS)
    assert expected.summary.startswith("Kept 6 of 40 texts in 2 classes.")
    assert expected.cost.value[0] > 0.7
    for data in (TABLE, *(tmp_path / name for name in ("t.csv", "t.jsonl", "texts"))):
        assert hf.select(data, **OPTIONS).indices.tolist() == expected.indices.tolist()


@pytest.mark.parametrize("features", ["embeddings", "tfidf"])
def test_copies_and_leaks_are_found_and_shown_as_text(features):
    texts = [*TABLE.text, "=THE soup  was <b>fine</b>"]
    result = hf.audit(texts, test=[TABLE.text[1], "Nothing like the others"], features=features)
    copies = result.issues.query("score == 1 or issue == 'duplicate' and score == 0.5")
    assert copies.detail.tolist() == ["copies the training sample 1", "copies 6"]
    assert json.dumps("Where is my pizza?") in result.report
    assert "<b>fine" not in result.report


def test_a_sheet_shows_the_text_and_comes_back(handful, tmp_path):
    lines = TABLE.text.str.replace("\n", " ")
    (tmp_path / "lines.txt").write_text("\n".join(lines))
    handful("annotate", "lines.txt", "--suggest", 12, "--out", "out")
    sheet = pd.read_csv("out/to_label.csv")
    assert sheet.text.str.lstrip("'").tolist() == lines[sheet["index"]].tolist()
    assert not sheet.text.str.startswith("=").any()
    assert 'class="text"' in (tmp_path / "out/to_label.html").read_text()
    sheet.assign(label=TABLE.topic[sheet["index"]].to_numpy()).to_csv(
        "out/to_label.csv", index=False
    )
    handful("annotate", "lines.txt", "--labels", "out/to_label.csv", "--out", "out")
    assert (pd.read_csv("out/labels.csv").label == TABLE.topic).mean() > 0.7


def test_a_labelling_tools_export_is_joined_by_the_text():
    export = TABLE[::-1].set_axis(["sentence", "choice"], axis=1)
    result = hf.audit(TABLE.text, labels=export, features="tfidf")
    assert result.samples.label.tolist() == TABLE.topic.tolist()


def test_an_older_sheet_that_knows_rows_by_their_text_still_opens():
    sheet = TABLE.iloc[[1, 21]].set_axis(["id", "label"], axis=1).reset_index()
    spread = hf.annotate(TABLE[["text"]].assign(n=0.5), labels=sheet, features="tfidf").labels
    assert spread.query("source == 'given'")["index"].tolist() == [1, 21]
