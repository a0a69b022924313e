"""What the package imports and ships."""

import os
import subprocess
import sys
import sysconfig

from numpy.testing import assert_allclose
from scipy.io import loadmat

import mlcourse as ml


def test_importing_loads_nothing_heavy():
    code = "import sys, mlcourse; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "mlcourse.linear" in loaded
    assert not {"matplotlib", "pandas", "nbdev", "sklearn", "IPython", "nltk"} & set(loaded)


def test_it_works_from_the_clone_itself(root):
    # With -S no editable install maps the data folder, as after a plain pip install.
    code = (
        "import mlcourse as ml; print(ml.dataset('houses').exists(), ml.check(ml.sigmoid).passed)"
    )
    env = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
    assert (
        subprocess.check_output([sys.executable, "-S", "-c", code], cwd=root, env=env).split()
        == [b"True"] * 2
    )


def test_the_generator_makes_the_shipped_data(root, tmp_path):
    subprocess.run([sys.executable, root / "data" / "generate.py", tmp_path], check=True)
    shapes = {"food_trucks": (97, 1), "houses": (47, 2), "admissions": (100, 2),
              "microchips": (118, 2)}  # fmt: skip
    for name, shape in shapes.items():
        assert (tmp_path / f"{name}.csv").read_text("utf-8") == ml.dataset(name).read_text("utf-8")
        assert ml.loadData(ml.dataset(name))[0].shape == shape
    for path in tmp_path.iterdir():
        if path.suffix == ".mat":
            made, shipped = loadmat(path), loadmat(ml.dataset(path.stem))
            for name in (name for name in shipped if not name.startswith("__")):
                assert_allclose(made[name], shipped[name])
        else:
            assert path.read_text("utf-8") == ml.dataset(path.stem).read_text("utf-8")
