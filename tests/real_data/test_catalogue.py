import numpy as np
import pytest

import handful
from handful.catalogue.lookup import Catalogue

pytestmark = pytest.mark.real_data

# Samples, values a sample, classes and test samples, as the publishers state them.
SHAPES = {
    "usps": (9298, 256, 10, 2007),
    "yaleb": (2414, 1024, 38, 0),
    "coil20": (1440, 1024, 20, 0),
    "pie": (2856, 1024, 68, 0),
    "orl": (400, 1024, 40, 0),
    "orl_images": (400, 112 * 92, 40, 0),
    "umist": (575, 1024, 20, 0),
    "yale": (165, 1024, 15, 0),
    "mnist": (70_000, 784, 10, 10_000),
    "fashion_mnist": (70_000, 784, 10, 10_000),
    "letter": (20_000, 16, 26, 4000),
    "pendigits": (10_992, 16, 10, 3498),
    "satimage": (6435, 36, 6, 2000),
    "segment": (2310, 19, 7, 0),
    "vehicle": (846, 18, 4, 0),
    "wdbc": (569, 30, 2, 0),
    "ionosphere": (351, 34, 2, 0),
    "sonar": (208, 60, 2, 0),
    "glass": (214, 9, 6, 0),
    "pima": (768, 8, 2, 0),
    "wine": (178, 13, 3, 0),
    "iris": (150, 4, 3, 0),
    "heart": (270, 13, 2, 0),
    "concrete": (1030, 8, 1, 0),
    "california_housing": (20_640, 8 + 5, 1, 0),
}
UNSEEN = {
    "banknote": (1372, 4, 2, 0),
    "dermatology": (366, 130, 6, 0),  # Its 33 graded signs are declared as categories.
    "dry_bean": (13_611, 16, 7, 0),
    "isolet": (1560, 617, 26, 0),
    "mfeat_fou": (2000, 76, 10, 0),
    "mice_protein": (1080, 77, 8, 0),
    "page_blocks": (5473, 10, 5, 0),
    "seeds": (210, 7, 3, 0),
    "semeion": (1593, 256, 10, 0),
    "vowel": (990, 10, 11, 0),
    "waveform": (5000, 40, 3, 0),
    "yeast": (1484, 8, 10, 0),
}
SHAPES |= UNSEEN


@pytest.mark.parametrize("name", SHAPES)
def test_a_dataset_has_its_published_shape(name):
    data = handful.load_dataset(name)
    tested = 0 if data.is_test is None else data.is_test.sum()
    assert (len(data), data.samples[0].size, len(data.classes), tested) == SHAPES[name]
    source = Catalogue().source(name)
    assert all([source.credit, source.terms, source.layout, *(file.urls for file in source.files)])


@pytest.mark.parametrize("name", ["yaleb", "pie", "orl", "yale", "orl_images"])
def test_frontal_faces_are_upright(name):
    face = handful.load_dataset(name).samples.mean(axis=0)
    assert np.abs(face - face[:, ::-1]).mean() < np.abs(face - face[::-1]).mean()


def test_the_unseen_suite_is_unmarked_and_keeps_its_groups():
    assert not any(Catalogue().source(name).shaped_defaults for name in UNSEEN)
    for name, sizes in (("mice_protein", [15] * 72), ("vowel", [66] * 15)):
        assert np.unique(handful.load_dataset(name).groups, return_counts=True)[1].tolist() == sizes
