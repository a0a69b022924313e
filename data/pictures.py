"""Write cat.png and clothes.mat: python data/pictures.py chelsea.png t10k-images-idx3-ubyte.gz.

The first is in scikit-image's folder data. The second is in Debian's dataset-fashion-mnist.
"""

import gzip
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.io import savemat

HERE = Path(__file__).parent

cat = Image.open(sys.argv[1]).convert("RGB").resize((225, 150), Image.Resampling.LANCZOS)
Image.fromarray(np.asarray(cat)).save(HERE / "cat.png", optimize=True)

images = Path(sys.argv[2])
labels = images.with_name(images.name.replace("images-idx3", "labels-idx1"))
X = np.frombuffer(gzip.decompress(images.read_bytes()), np.uint8, offset=16).reshape(-1, 784)
y = np.frombuffer(gzip.decompress(labels.read_bytes()), np.uint8, offset=8)
savemat(HERE / "clothes.mat", {"X": X[:1000], "y": y[:1000, None]}, do_compression=True)
