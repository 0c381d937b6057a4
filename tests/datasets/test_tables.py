"""A table as people really save it reads like the clean one, or the message names the cause."""

import json

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow.parquet import write_table
from sklearn.datasets import load_iris

from handful.core.errors import InputError
from handful.datasets.readers.any import read

IRIS = load_iris()
FRAME = pd.DataFrame(IRIS.data, columns=list("abcd")).assign(label=IRIS.target_names[IRIS.target])
CLEAN = FRAME.to_csv(index=False)
SPELLINGS = {
    "clean": CLEAN,
    "semicolons and decimal commas": FRAME.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "tabs": FRAME.to_csv(index=False, sep="\t"),
    "a byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "a title": "Iris measurements\n\n" + CLEAN,
    "a padded title": "Iris measurements,,,,\n,,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n7.0", "\n\n,,,,\n7.0") + ",,,,\n",
    "a row of totals": CLEAN + "876.5,458.6,563.7,179.9,Total\n",
    "numbers as headings": "label,400,410,420,430\n"
    + FRAME[["label", *"abcd"]].to_csv(index=False, header=False),
    "semicolons inside cells": FRAME.assign(tags=[f"a;{i}" for i in range(150)]).to_csv(
        index=False
    ),
    "cells of several lines": FRAME.assign(
        note=[f"{i}\na, b, c, d, e, f" for i in range(150)]
    ).to_csv(index=False),
    "no header": FRAME.to_csv(index=False, header=False),
    "capitals": CLEAN.replace("label", "Label"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "pandas's index": FRAME.to_csv(),
    "the label first": FRAME[["label", *"abcd"]].to_csv(index=False),
    "R's row names": FRAME.to_csv(index_label=False, sep="\t"),
    "units": FRAME.assign(a=[f"{a} cm" for a in FRAME.a]).to_csv(index=False),
    "the label twice": FRAME.assign(label_code=IRIS.target).to_csv(index=False),
    "unquoted tabs": "\n".join(
        f'"n{i}\t{line}' for i, line in enumerate(CLEAN.replace(",", "\t").splitlines())
    ),
    "an id": FRAME.assign(sample_id=np.arange(150) * 7).to_csv(index=False),
    "free text": FRAME.assign(remark=[f"seen on day {i}" for i in range(150)]).to_csv(index=False),
}


def read_text(folder, text, name="table.csv", **options):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read(folder / name, **options)


def assert_is_iris(dataset):
    assert np.array_equal(dataset.samples, IRIS.data)
    assert dataset.labels.tolist() == FRAME.label.tolist()


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_delimited_text(tmp_path, spelling):
    assert_is_iris(read_text(tmp_path, SPELLINGS[spelling]))


def test_xlsx_with_a_title_and_a_second_sheet(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        pd.DataFrame(["About"]).to_excel(book, sheet_name="Notes")
        FRAME.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
        book.sheets["Data"]["A1"] = "Iris"
    assert_is_iris(read(tmp_path / "t.xlsx"))


def test_parquet_with_a_column_of_embeddings(tmp_path):
    pd.DataFrame({"vector": list(IRIS.data), "label": FRAME.label}).to_parquet(
        tmp_path / "t.parquet"
    )
    assert_is_iris(read(tmp_path / "t.parquet"))


def test_arff_with_padded_values(tmp_path):
    head = "@relation iris\n" + "".join(f"@attribute {name} numeric\n" for name in "abcd")
    head += "@attribute kind {setosa, versicolor, virginica}\n@data\n"
    rows = FRAME.to_csv(index=False, header=False).replace(",", ",  ").replace("\n", " \n ")
    assert_is_iris(read_text(tmp_path, head + rows, "t.arff"))


def test_every_column_and_gap_is_accounted_for(tmp_path):
    frame = FRAME.astype(object).assign(ID=range(1000, 1150), colour=["red", "blue"] * 75)
    frame.loc[3, "a"], frame.loc[4, "a"] = "?", ""
    dataset = read_text(tmp_path, frame.to_csv(index=False))
    assert dataset.columns == (*"abcd", "colour = blue", "colour = red")
    assert dataset.ids[0] == "1000"
    assert np.argwhere(np.isnan(dataset.samples)).tolist() == [[3, 0], [4, 0]]
    for fact in ("as ids: 'ID'", "median: 'a' (2)", "Categories: 'colour' (2)"):
        assert fact in " ".join(dataset.notes)


def test_only_an_empty_cell_or_a_question_mark_means_no_label(tmp_path):
    dataset = read_text(tmp_path, "x,label\n1,-1\n2,\n3,NA\n4,?\n5,none\n")
    assert dataset.labels.tolist() == ["-1", "", "NA", "", "none"]


def test_an_accent_is_the_same_however_it_is_encoded(tmp_path):
    assert len(read_text(tmp_path, "x,label\n1,caf\u00e9\n2,cafe\u0301\n").classes) == 1


def test_a_whole_number_is_one_label_however_it_is_written(tmp_path):
    assert read_text(tmp_path, "x,label\n1,1\n2,1.0\n3,1.5\n").classes.tolist() == ["1", "1.5"]


def test_a_feature_like_an_id_can_be_kept_and_yes_or_blank_is_a_feature(tmp_path):
    text = "income,smoker\n" + "".join(f"{i * i},{'yes' * (i % 2)}\n" for i in range(30))
    assert read_text(tmp_path, text, ignore=["income"]).samples[:2].tolist() == [[0], [1]]
    assert read_text(tmp_path, text, keep=["income"]).columns == ("income", "smoker = yes")


def test_an_embedding_that_is_missing_from_the_first_row(tmp_path):
    pd.DataFrame({"vector": [None, [1.5, 2], [3, 4]]}).to_parquet(tmp_path / "t.parquet")
    assert read(tmp_path / "t.parquet").samples.tolist() == [[1.5, 2], [3, 4]]


def test_a_test_set_is_read_by_the_training_sets_column_names(tmp_path):
    FRAME.to_csv(tmp_path / "train.csv", index=False)
    FRAME[["label", *"dcba"]].to_csv(tmp_path / "test.csv", index=False)
    dataset = read(tmp_path / "train.csv", tmp_path / "test.csv")
    assert_is_iris(dataset.subset(dataset.is_test))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ('x,note,label\n1,",a\n2,,b\n3,",a\n4,,b\n', "stray quotation mark on line 2"),
        ("a,b,label\n", "no rows of data"),
        (CLEAN.replace("4.9,3.0", "4.9x,3.0", 1), r"Row 3, 'a': '4.9x' is not a number"),
        (CLEAN.replace("4.9,3.0", "4,9,3.0", 1), "Row 3 has 6 cells"),
        (CLEAN.replace("4.9,3.0", "3.0", 1), "Row 3 has 4 cells"),
        (CLEAN.replace("label", "species").replace("a,", "category,", 1), "could be the label"),
        (CLEAN.replace("4.9,3.0", "inf,3.0", 1), "Row 3, 'a'.*infinite"),
        (CLEAN.replace("a,b", "a,a", 1), "Two columns are named 'a'"),
        (CLEAN.replace("setosa", "sétosa").encode("cp1252"), "not UTF-8"),
        (
            FRAME.rename(columns={"label": "kind"})
            .assign(site=["x", "y"] * 75)
            .to_csv(index=False),
            "'kind', 'site' could be the label",
        ),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_safely_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"table.csv.*{cause}"):
        read_text(tmp_path, text)


def test_a_misspelt_column_gets_the_nearest_name(tmp_path):
    with pytest.raises(InputError, match="Did you mean 'label'"):
        read_text(tmp_path, CLEAN, label="lable")


@pytest.mark.parametrize("names", [range(400, 408, 2), np.arange(4) / 2, range(2020, 2024)])
def test_a_scale_is_a_header(tmp_path, names):
    text = pd.DataFrame(IRIS.data, columns=names).to_csv(index=False)
    assert np.array_equal(read_text(tmp_path, text).samples, IRIS.data)


def test_a_workbook_as_its_author_sees_it(tmp_path):
    book = openpyxl.Workbook()
    for row in [list(FRAME), *FRAME.to_numpy().tolist()]:
        book.active.append(row)
    for top in (2, 52, 102):
        book.active.merge_cells(f"E{top}:E{top + 49}")
    book.create_sheet("old").sheet_state = "hidden"
    for row in range(300):
        book["old"].append([row] * 6)
    book.save(tmp_path / "t.xlsx")
    assert_is_iris(read(tmp_path / "t.xlsx"))
    book.active["A2"] = "=B2+1"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="formulas, such as that in A2, have no stored results"):
        read(tmp_path / "t.xlsx")


def test_arff_as_weka_declares_it(tmp_path):
    text = (
        "@RELATION\tr\n@attribute\t'a b'\tinteger [0,6]\n@attribute stems {1,7,many}\n"
        '@attribute t date "dd/MM/yyyy HH:mm"\n@attribute class {+,-}\n@data\n'
        "0.5,1,'02/01/1970 12:00',+,{2}\n1.5\tmany\t'03/01/1970 00:00'\t-\n?,7,?,-\n"
    )
    dataset = read_text(tmp_path, text, "t.arff")
    expected = [[0.5, 1, 0, 0, 1.5], [1.5, 0, 0, 1, 2], [np.nan, 0, 1, 0, np.nan]]
    np.testing.assert_array_equal(dataset.samples[:, :5], expected)
    assert dataset.labels.tolist() == ["+", "-", "-"]


def spark_vector(row):
    if row[0] > 5:
        return {"type": 1, "size": None, "indices": None, "values": row}
    return {"type": 0, "size": 4, "indices": [3, 2, 1, 0], "values": row[::-1]}


PARQUET = {
    "Spark's vectors": FRAME[["label"]].assign(features=list(map(spark_vector, IRIS.data))),
    "records": FRAME[["label"]].assign(size=FRAME[list("abcd")].to_dict("records")),
    "lists of one label": FRAME.assign(label=[[label] for label in FRAME.label]),
    "binary data": FRAME.assign(hash=[bytes([255, row]) for row in range(150)]),
    "an index that is a column too": FRAME.assign(id=range(150)).set_index("id", drop=False),
}


@pytest.mark.parametrize("name", PARQUET)
def test_parquet_with(tmp_path, name):
    PARQUET[name].to_parquet(tmp_path / "t.parquet")
    assert_is_iris(read(tmp_path / "t.parquet"))


def test_a_folder_of_parquet_partitions(tmp_path):
    FRAME.to_parquet(tmp_path / "t.parquet", partition_cols=["label"])
    (tmp_path / "t.parquet" / "_SUCCESS").touch()
    assert_is_iris(read(tmp_path / "t.parquet"))


def test_hugging_faces_class_names_and_splits(tmp_path):
    kind = {"names": IRIS.target_names.tolist(), "_type": "ClassLabel"}
    declared = {"huggingface": json.dumps({"info": {"features": {"kind": kind}}})}
    (tmp_path / "data").mkdir()
    for split, codes in (("train", IRIS.target), ("test", -1)):
        table = pa.table(FRAME[list("abcd")].assign(kind=codes)).replace_schema_metadata(declared)
        write_table(table, tmp_path / f"data/{split}-00000-of-00001.parquet")
    dataset = read(tmp_path)
    assert_is_iris(dataset.subset(~dataset.is_test))
    assert dataset.labels[dataset.is_test].tolist() == [""] * 150


@pytest.mark.parametrize("lines", [True, False])
def test_json(tmp_path, lines):
    assert_is_iris(read_text(tmp_path, FRAME.to_json(orient="records", lines=lines), "t.json"))


TEXTS = ['He said "ok", twice', "It cost\n$1,200 not $1,000\nin all", "Hello, my card is gone"]
PROSE = pd.DataFrame({"n": [0.5, 1.5, 2.5], "review": TEXTS, "label": list("aba")})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", PROSE.to_csv(index=False)),
        ("t.csv", PROSE.to_csv(index=False).replace('""', '\\"')),
        ("t.csv", PROSE.review.to_csv()),
        ("t.csv", "sep=;\n" + PROSE.to_csv(index=False, sep=";")),
        ("t.json", PROSE.to_json()),
        ("t.json", PROSE.to_json(orient="records").replace("gone", "gone\\ud83d")),
        ("t.json", json.dumps([{"messages": [{"role": "user", "content": t}]} for t in TEXTS])),
    ],
    ids=range(7),
)
def test_text_comes_whole(tmp_path, name, text):
    assert read_text(tmp_path, text, name).texts.ravel().tolist() == TEXTS


def test_a_column_of_splits_is_no_label_and_nor_is_na(tmp_path):
    table = pd.DataFrame({"text": TEXTS[1:] * 12, "mood": ["0", "1", "NA"] * 8})
    dataset = read_text(tmp_path, table.assign(split=["train", "test"] * 12).to_csv(index=False))
    assert (dataset.labels[:3].tolist(), dataset.is_test.sum()) == (["0", "1", ""], 12)
