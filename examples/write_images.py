"""write_images.py DATASET FOLDER: up to 2,000 images to try `handful select` on, in class folders.

`digits` needs no network; `fashion_mnist` is a download.
"""

import sys
from pathlib import Path

from PIL import Image
from skimage.util import img_as_ubyte

import handful

name, folder = sys.argv[1:]
dataset = handful.load_dataset(name).subset(slice(2000))
Path(folder).mkdir()
for number, (image, label) in enumerate(zip(dataset.samples, dataset.labels, strict=True)):
    Path(folder, label).mkdir(exist_ok=True)
    Image.fromarray(img_as_ubyte(image)).save(Path(folder, label, f"{number}.png"))
