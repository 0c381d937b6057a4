"""Folders as people download them."""

import json

import pandas as pd
import pytest
from support import write_digits

import handful
from handful.core.errors import InputError
from handful.datasets.readers.any import read


# Each folder holds one file. Its label, with a star for a test sample, follows the colon.
@pytest.mark.parametrize(
    "layout",
    [
        "seg_train/seg_train/a:a seg_train/seg_train/b:b seg_test/seg_test/a:a* seg_pred/seg_pred:",
        "Training/a:a Training/b:b TestSet/b:b* validation/a:a no_label/no_label:",
        "train/a/images:a train/b/images:b val/images: test/images:*",
        "train/a:a train/b:b test:*",
        "a/train:a a/test:a* b/train:b b/test:b*",
        "train:train car:car test_tube:test_tube",
        "train/a:a train/b:b train/unsup: evaluation/a:a* copy/test/a:",
        "train/good:good test/good:good* test/crack:crack* ground_truth/crack:",
        "train/a:a train/b:b test/A:A* test/B:B*",
        "a/p1:a a/p2:a b/p3:b",
    ],
)
def test_classes_and_splits(tmp_path, layout):
    expected = dict(entry.split(":") for entry in layout.split())
    write_digits(tmp_path, expected, 1)
    data = read(tmp_path)
    found = zip(data.ids.tolist(), data.labels.tolist(), data.test_mask.tolist(), strict=True)
    assert {name.rpartition("/")[0]: label + "*" * test for name, label, test in found} == expected


def test_a_test_part_without_labels_is_set_aside(tmp_path):
    write_digits(tmp_path, ["train/a", "train/b", "test"])
    result = handful.select(tmp_path, per_class=2, method="kmedoids")
    assert result.selected.id.str.startswith("train/").all()
    assert result.cost.value[0] > 0.9


def task(name, label):
    result = [{"type": "choices", "value": {"choices": [label]}}]
    return {
        "data": {"image": f"/data/upload/3/0a1b2c3d-{name}"},
        "annotations": [{"result": result}],
    }


def flat_export(table):
    files = "/data/upload/3/0a1b2c3d-" + table.file_name
    own = {"annotation_id": range(len(table)), "annotator": 1, "id": range(len(table))}
    return pd.DataFrame(own | {"choice": table.label, "image": files}).to_csv(index=False)


LABEL_FILES = {
    "photos/metadata.csv": lambda t: t.to_csv(index=False),
    "photos/metadata.jsonl": lambda t: t.to_json(orient="records", lines=True),
    "stems.csv": lambda t: (
        t.set_axis(["id", "breed"], axis=1).to_csv(index=False).replace(".png", "")
    ),
    "paths.csv": lambda t: t.assign(file_name="C:\\me\\" + t.file_name).to_csv(index=False),
    "headless.txt": lambda t: t.to_csv(index=False, header=False, sep=" "),
    "indexed.csv": lambda t: t.reset_index(drop=True).reset_index().to_csv(index=False),
    "photos/_classes.csv": lambda t: pd.get_dummies(t, "", "", columns=["label"], dtype=int).to_csv(
        index=False
    ),
    "studio.json": lambda t: json.dumps([task(*row) for row in t.to_numpy()]),
    "studio.csv": flat_export,
}


@pytest.mark.parametrize("name", LABEL_FILES)
def test_labels_in_a_file(tmp_path, name):
    files = [path.name for path in write_digits(tmp_path / "photos", "..", 4)]
    table = pd.DataFrame({"file_name": [*files, "gone.png"], "label": list("ooooiiiii")})
    (tmp_path / name).write_text(LABEL_FILES[name](table[::-1]))
    given = None if "/" in name else tmp_path / name
    assert handful.audit(tmp_path / "photos", labels=given).samples.label.tolist() == list(
        "ooooiiii"
    )


def test_each_splits_metadata_gives_its_numbers_and_groups(tmp_path):
    for split, age in (("train", 1.5), ("test", 2.5)):
        files = [path.name for path in write_digits(tmp_path, [split], 3)]
        table = pd.DataFrame({"file_name": files, "age": age, "patient": split})
        table.to_csv(tmp_path / split / "metadata.csv", index=False)
    data = read(tmp_path, group="patient", target="number")
    assert (data.targets[data.is_test].tolist(), data.groups[-1]) == ([2.5] * 3, "train")


def test_two_labels_for_one_file_are_refused(tmp_path):
    write_digits(tmp_path, ".", 2)
    (tmp_path / "labels.csv").write_text("file,label\n0-0.png,a\n0-0.png,b\n0-1.png,a\n")
    with pytest.raises(InputError, match="not support several labels"):
        read(tmp_path)


def test_numbered_files_go_by_their_names_and_their_folders(tmp_path):
    for split in ("train", "test"):
        for number, path in enumerate(
            write_digits(tmp_path / split, ".", 4)[:: 1 if split == "train" else -1]
        ):
            path.rename(path.with_name(f"{number}.png"))
    files = [f"{split}/{number}.png" for split in ("train", "test") for number in (3, 2, 1, 0)]
    table = pd.DataFrame({"id": [0, 1, 2, 3] * 2, "file": files, "label": list("aabbbbaa")})
    assert handful.audit(tmp_path / "train", labels=table).samples.label.tolist() == list("bbaa")


def test_class_folders_give_way_only_to_a_label(tmp_path):
    files = [f"{p.parent.name}/{p.name}" for p in write_digits(tmp_path, "ab", 2)]
    table = pd.DataFrame(
        {"file_name": files, "width": [640, 641] * 2, "split": ["train", "test"] * 2}
    )
    table.to_csv(tmp_path / "metadata.csv", index=False)
    assert (read(tmp_path).labels.tolist(), read(tmp_path).is_test.sum()) == (list("aabb"), 2)
