import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier

from handful.catalogue.loading import build
from handful.catalogue.lookup import Catalogue
from handful.core.errors import InputError
from handful.datasets.dataset import Dataset
from handful.datasets.features.columns import Standardised
from handful.datasets.features.defaults import default_features
from handful.datasets.features.embeddings import Embeddings
from handful.datasets.features.extraction import Extraction
from handful.datasets.features.pixels import resize

DIGITS = load_digits()
IMAGES, LABELS = resize(DIGITS.images[:400] / 16, (24, 24)), DIGITS.target[:400]
NAMES = ["pixels", "raw_pixels", "standardised", "pca", "random_projection", "hog", "lbp"]


def features(name, train, test):
    steps = Catalogue().feature_steps(name, "pixels")
    extraction = Extraction([build(step, 0) for step in steps])
    return extraction.fit_split(
        extraction.transform(train), LABELS[:300], extraction.transform(test)
    )


@pytest.mark.parametrize("name", NAMES)
def test_features_tell_digits_apart_and_learn_nothing_from_the_test_set(name):
    train, test = features(name, IMAGES[:300], IMAGES[300:])
    assert KNeighborsClassifier(1).fit(train, LABELS[:300]).score(test, LABELS[300:]) > 0.8
    other_train, other_test = features(name, IMAGES[:300], np.stack([IMAGES[300], 1 - IMAGES[0]]))
    assert np.array_equal(train, other_train)
    assert other_test[0] == pytest.approx(test[0], abs=1e-3)


def test_gaps_are_filled_from_the_training_rows():
    train, test = np.array([[1.0], [2], [6]]), np.array([[np.nan], [100]])
    filled = Extraction([Standardised()]).fit_split(train, np.zeros(3), test)[1]
    assert filled[0, 0] == pytest.approx((2 - 3) / train.std())


def test_image_features_refuse_rows():
    with pytest.raises(InputError, match="need images"):
        features("hog", DIGITS.data, DIGITS.data)


def test_embeddings_are_the_models_output_and_are_cached_by_content(tmp_path, monkeypatch):
    transformers, torch = (pytest.importorskip(name) for name in ("transformers", "torch"))
    monkeypatch.setenv("HANDFUL_CACHE", str(tmp_path / "cache"))
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "patch_size": 8}
    network = transformers.Dinov2Model(transformers.Dinov2Config(image_size=24, **sizes)).eval()
    network.save_pretrained(tmp_path / "model")
    (tmp_path / "model" / "preprocessor_config.json").write_text(
        '{"image_processor_type": "BitImageProcessor", "do_resize": false, '
        '"do_center_crop": false, "do_normalize": false}'
    )
    images = np.round(255 * IMAGES[:3]).astype(np.uint8)
    direct = network(torch.tensor(images / 255).float()[:, None].repeat(1, 3, 1, 1)).pooler_output
    found = Embeddings(str(tmp_path / "model")).transform(images)
    assert found == pytest.approx(torch.nn.functional.normalize(direct).detach().numpy(), abs=1e-5)
    monkeypatch.setattr(Embeddings, "_embed", None)
    assert np.array_equal(Embeddings(str(tmp_path / "model")).transform(images[::-1]), found[::-1])


@pytest.mark.parametrize(
    ("kind", "shape", "first_scale", "expected"),
    [
        ("table", (50, 100), 1, "standardised"),
        ("array", (50, 10), 1, "standardised"),
        ("array", (50, 100), 1, "raw"),
        ("array", (50, 100), 1000, "standardised"),
        ("images", (50, 8, 8), 1, "pixels"),
        ("video", (50, 8, 8), 1, "raw_pixels"),
    ],
)
def test_default_features_follow_the_kind_of_data(kind, shape, first_scale, expected):
    samples = np.random.default_rng(0).random(shape)
    samples[:, 0] *= first_scale
    samples[0, 1], samples[:, 2] = np.nan, 7
    assert default_features(Dataset.of(samples, kind=kind)) == expected
