"""The networks against plain PyTorch, and selection for them."""

import pickle
from copy import deepcopy

import numpy as np
import pytest
from scipy.ndimage import zoom
from sklearn.base import clone
from sklearn.datasets import load_digits
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

import handful
from handful import ConvNet, TailoredSelector

torch = pytest.importorskip("torch")

from handful.methods.models.convnets import augmentation, recipes  # noqa: E402
from handful.methods.models.convnets.network import Network  # noqa: E402

DIGITS = load_digits()
X, Y = zoom(DIGITS.images / 16, (1, 2, 2), order=1).reshape(-1, 256), DIGITS.target


def network(architecture, shape):
    return Network(architecture, shape, (0.25, 0.5), 10, "cpu", 0)


# Counted by hand from the published layers.
@pytest.mark.parametrize(
    ("architecture", "shape", "count"),
    [
        ("standard", (32, 32, 3), 3584 + 2 * 147_584 + 3 * 256 + 20_490),
        ("standard", (28, 28, 1), 1280 + 2 * 147_584 + 3 * 256 + 20_490),
        ("small", (28, 28, 1), 832 + 51_264 + 131_200 + 1290),
    ],
)
def test_the_networks_have_the_published_sizes(architecture, shape, count):
    assert sum(w.numel() for w in network(architecture, shape).layers.parameters()) == count


def test_training_in_chunks_is_a_plain_loop_of_the_recipe():
    ours = network("standard", (16, 16, 1))
    plain = deepcopy(ours.layers)
    ours.train(X[:25], Y[:25], 4, 256, augment=False)
    optimiser = torch.optim.SGD(plain.parameters(), 0.01, momentum=0.9, weight_decay=5e-4)
    images = torch.tensor((X[:25].reshape(-1, 1, 16, 16) - 0.25) / 0.5, dtype=torch.float32)
    for rate in (0.01, 0.01, 0.001, 0.001):
        optimiser.param_groups[0]["lr"] = rate
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(plain(images), torch.tensor(Y[:25])).backward()
        optimiser.step()
    np.testing.assert_allclose(ours.scores(X[:25]), plain(images).detach(), atol=1e-3)


@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last])
def test_dropout_keeps_half_of_the_values_independently_and_doubles_them(layout):
    recipes.dropout_generator.set(torch.Generator().manual_seed(0))
    ones = torch.ones(4000, 3, 1, 5).contiguous(memory_format=layout)
    kept = recipes.HalfDropout()(ones).flatten(1).numpy()
    assert set(kept.ravel()) == {0, 2}
    np.testing.assert_allclose(kept.mean(axis=0), 1, atol=0.06)
    np.testing.assert_allclose(np.corrcoef(kept.T), np.eye(15), atol=0.06)
    assert recipes.HalfDropout().eval()(ones) is ones


def test_each_augmentation_changes_as_much_as_dsa_says():
    torch.manual_seed(0)
    dots = torch.zeros(2000, 1, 32, 32)
    dots[:, :, 15, 25] = 1

    def places(change):
        changed = change(dots)[:, 0]
        weights = changed / changed.sum((1, 2), keepdim=True)
        steps = torch.arange(32) - 15.5
        return (weights.sum(2) @ steps).numpy(), (weights.sum(1) @ steps).numpy()

    down, across = places(augmentation.shift)
    assert set((down + 0.5).round(3)) == set((across - 9.5).round(3)) == set(range(-4, 5))
    assert np.mean(places(augmentation.flip)[1] < 0) == pytest.approx(0.5, abs=0.05)
    factors = places(augmentation.stretch)[1] / 9.5
    assert (factors.min(), factors.max()) == pytest.approx((1 / 1.2, 1.2), abs=0.02)
    angles = np.degrees(np.arctan2(*places(augmentation.turn)) - np.arctan2(-0.5, 9.5))
    assert (angles.min(), angles.max()) == pytest.approx((-15, 15), abs=1)
    blank = (augmentation.cut_out(torch.ones(2000, 1, 32, 32)) == 0).sum((1, 2, 3))
    assert (blank.min(), blank.max()) == (8 * 8, 16 * 16)
    grey = augmentation.recolour(torch.zeros(2000, 3, 4, 4))
    assert (grey.min(), grey.max()) == pytest.approx((-0.5, 0.5), abs=0.01)


@pytest.mark.parametrize("architecture", ["standard", "small"])
def test_a_seed_gives_one_network_on_any_number_of_threads(architecture):
    model = ConvNet(architecture, n_epochs=2, augment=True, device="cpu", random_state=0)
    state, found = torch.get_rng_state(), []
    for threads, seed in ((1, 0), (3, 0), (1, 1)):
        with threadpool_limits(threads):
            fitted = clone(model).set_params(random_state=seed).fit(X[:70], Y[:70])
            found.append(fitted.predict_proba(X[:40]))
    np.testing.assert_array_equal(found[0], found[1])
    assert not np.allclose(found[0], found[2])
    assert torch.equal(state, torch.get_rng_state())


def test_it_learns_colour_images_of_any_shape_and_scale_and_can_be_stored():
    rng, labels = np.random.default_rng(0), np.array(["red", "blue", "green"] * 10)
    images = rng.integers(100, size=(30, 16, 20, 3))
    images[np.arange(30), :, :, np.arange(30) % 3] += 150
    rows = images.reshape(30, -1)
    model = ConvNet("small", n_epochs=40, image_shape=(16, 20), random_state=0)
    model = pickle.loads(pickle.dumps(model.fit(rows[:15], labels[:15])))
    assert (model.predict(rows[15:]) == labels[15:]).all()
    assert (model.classes_[model.predict_proba(rows).argmax(axis=1)] == labels).all()
    assert model.transform(rows).shape == (30, 128)


@pytest.mark.parametrize(
    ("settings", "width", "cause"),
    [
        ({}, 64, "at least 16 a side"),
        ({}, 300, "none that are square"),
        ({"image_shape": (16, 17)}, 256, r"of shape \(16, 17\)"),
        ({"architecture": "large"}, 256, "architecture"),
        ({"max_steps": 0}, 256, "max_steps"),
        ({"std": 0}, 256, "std"),
        ({"mean": [1, 2, 3]}, 256, "one for each"),
    ],
)
def test_what_cannot_work_is_refused(settings, width, cause):
    with pytest.raises(ValueError, match=cause):
        ConvNet(**settings).fit(np.eye(4, width), [0, 0, 1, 1])


def test_picks_for_a_network_beat_medoids_and_no_network_is_trained_for_them(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Network, "train", None)
        with threadpool_limits(1):
            selector = TailoredSelector("small_convnet", 2).fit(X[::2], Y[::2])
        with threadpool_limits(3):
            again = clone(selector).fit(X[::2], Y[::2])
    np.testing.assert_array_equal(selector.indices_, again.indices_)
    assert (selector.winner_, selector.n_fits_) == ("kernel on random features", 0)

    def score(picks):
        models = (ConvNet("small", n_epochs=200, random_state=seed) for seed in range(2))
        return np.mean([m.fit(X[2 * picks], Y[2 * picks]).score(X[1::2], Y[1::2]) for m in models])

    assert score(selector.indices_) > score(handful.KMedoids(2).fit(X[::2], Y[::2]).indices_)


def test_a_large_budget_grows_and_keeps_what_is_included(monkeypatch):
    monkeypatch.setattr(Network, "train", None)
    selector = TailoredSelector("convnet", 25).fit(X[:600], Y[:600], include=[7])
    assert selector.winner_ == "growth on random features"
    assert np.bincount(Y[selector.indices_]).tolist() == [25] * 10
    assert 7 in selector.indices_


def test_select_trains_three_times_and_says_where_it_cut_the_training_short(monkeypatch):
    trainings, train = [], Network.train

    def watched(self, rows, y, n_steps, *settings):
        trainings.append((*rows.shape, n_steps))
        train(self, rows, y, n_steps, *settings)

    monkeypatch.setattr(Network, "train", watched)
    model = ConvNet("small", n_epochs=4)
    result = handful.select(DIGITS.images[:800], Y[:800], per_class=2, for_model=model)
    assert trainings == [(20, 256, 4), (20, 256, 4), (pytest.approx(600, abs=5), 256, 8)]
    assert "trained for only 8 steps" in result.summary
    assert "sees the images at 16 × 16 pixels" in result.report


def test_a_method_with_a_network_gets_the_pixels_of_oblong_colour_images():
    images = np.random.default_rng(0).integers(256, size=(24, 20, 40, 3), dtype=np.uint8)
    method = handful.InSpace(ConvNet("small", n_epochs=1, random_state=0), handful.Herding())
    result = handful.select(images, np.arange(24) % 2, per_class=2, method=method)
    assert "sees the images at 32 × 32 pixels" in result.report
    with pytest.raises(ValueError, match="two classes or more"):
        handful.select(images, count=2, method=method)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (DIGITS.data, {"per_class": 2}, "needs images"),
        (DIGITS.images, {"within": 2}, "dozens of times"),
        (DIGITS.images, {"per_class": 2, "features": "hog"}, "from the pixels"),
        (DIGITS.images, {"per_class": 2, "method": "rmhc"}, "RMHC would train"),
        (DIGITS.images, {"count": 2, "for_model": make_pipeline(ConvNet())}, "ConvNet itself"),
        (DIGITS.data, {"count": 10, "for_model": "svm", "method": "el2n_network"}, "needs images"),
    ],
)
def test_select_refuses_what_a_network_cannot_do(data, options, cause):
    with pytest.raises(ValueError, match=cause):
        handful.select(data, Y, **{"for_model": "convnet"} | options)
