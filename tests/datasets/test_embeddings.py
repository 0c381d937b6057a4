"""The networks in NumPy are held to `transformers`. These tests download the default models."""

import json

import numpy as np
import pytest
from PIL import Image
from sklearn.datasets import load_sample_images

from handful.core.errors import InputError
from handful.core.linear import unit_rows
from handful.datasets.dataset import Dataset
from handful.datasets.features.embeddings import Embeddings
from handful.datasets.networks import hub, language, torch_models, vision
from handful.datasets.readers.any import read
from handful.datasets.readers.memory import read_object

TEXTS = ["Where is my card?", "naïve 猫", "Why was I charged twice? " * 90, "Where is my cash?"]
TINY = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
SEEING = TINY | {"patch_size": 8, "image_size": 16}


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDFUL_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def transformers():
    return pytest.importorskip("transformers")


@pytest.fixture
def photos(tmp_path):
    """A landscape and a portrait, which no common shape would suit."""
    (tmp_path / "photos").mkdir()
    china, flower = load_sample_images().images
    pictures = [Image.fromarray(china), Image.fromarray(flower[:, 200:400])]
    for number, picture in enumerate(pictures):
        picture.save(tmp_path / "photos" / f"{number}.png")
    return read(tmp_path / "photos"), pictures


def embed(dataset, model=None):
    return Embeddings(model and str(model)).prepare(dataset)[0]


def unit(tensor):
    return unit_rows(tensor.detach().numpy())


def test_dinov2_on_the_original_images(transformers, photos):
    processor = transformers.AutoImageProcessor.from_pretrained(hub.PHOTOGRAPHS)
    network = transformers.AutoModel.from_pretrained(hub.PHOTOGRAPHS)
    expected = unit(network(**processor(photos[1], return_tensors="pt")).pooler_output)
    assert np.vecdot(embed(photos[0]), expected).min() > 0.9995


@pytest.mark.parametrize("has_gpu", [False, True], ids=["NumPy", "as with a GPU"])
def test_minilm(transformers, monkeypatch, has_gpu):
    monkeypatch.setattr(torch_models, "has_gpu", lambda: has_gpu)
    tokenizer = transformers.AutoTokenizer.from_pretrained(hub.ENGLISH)
    batch = tokenizer(TEXTS, padding=True, truncation=True, max_length=256, return_tensors="pt")
    states = transformers.AutoModel.from_pretrained(hub.ENGLISH)(**batch).last_hidden_state
    expected = unit((states * batch.attention_mask[..., None]).sum(1))
    assert embed(read_object(TEXTS, {})) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("family", ["ViT", "CLIP", "Siglip"])
def test_other_models_use_trained_weights_alone(transformers, tmp_path, photos, family):
    kind = getattr(transformers, f"{family}Config")
    if family == "ViT":  # A classifier has no pooler.
        network = transformers.ViTForImageClassification(kind(**SEEING)).eval()
    else:
        network = transformers.AutoModel.from_config(kind(vision_config=SEEING, text_config=TINY))
    network.eval().save_pretrained(tmp_path / "model")
    size = {"height": 16, "width": 16}
    settings = {"image_processor_type": f"{family}ImageProcessor", "size": size, "crop_size": size}
    (tmp_path / "model" / "preprocessor_config.json").write_text(json.dumps(settings))
    processor = transformers.AutoImageProcessor.from_pretrained(tmp_path / "model")
    inputs = processor(photos[1], return_tensors="pt")
    if family == "ViT":
        expected = network.vit(**inputs).last_hidden_state[:, 0]
    else:
        expected = network.get_image_features(**inputs).pooler_output
    assert embed(photos[0], tmp_path / "model") == pytest.approx(unit(expected), abs=1e-5)


def test_the_cache_goes_by_content_and_may_be_damaged(tmp_path, photos, monkeypatch):
    found = embed(photos[0])
    (tmp_path / "photos" / "0.png").rename(tmp_path / "photos" / "2.png")
    with monkeypatch.context() as patch:
        patch.setattr(vision.VisionModel, "embed", None)
        assert np.array_equal(embed(read(tmp_path / "photos")), found[::-1])
    (tmp_path / "cache" / "embeddings.sqlite").write_bytes(b"cut off" * 99)
    assert np.array_equal(embed(photos[0]), found)
    (tmp_path / "photos" / "1.png").unlink()
    with pytest.raises(InputError, match=r"1\.png has changed"):
        embed(photos[0])


def test_an_array_of_images_is_embedded_as_its_files_are(photos):
    from_array = embed(Dataset.of(np.asarray(photos[1][0])[None]))
    assert np.array_equal(from_array[0], embed(photos[0])[0])


@pytest.mark.parametrize(
    ("text", "model"),
    [
        ("Red leather running shoes", hub.ENGLISH),
        ("She has dyspnea and tachycardia, and is on metoprolol", hub.ENGLISH),
        ("Ich warte immer noch auf meine neue Karte", hub.MULTILINGUAL),
        ("我的包裹没有到", hub.MULTILINGUAL),
    ],
)
def test_the_model_suits_the_language(text, model):
    assert language.suited_text_model([text]) == model
