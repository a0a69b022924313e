"""What the package imports and ships."""

import os
import subprocess
import sys
import sysconfig

from numpy.testing import assert_allclose
from scipy.io import loadmat

import mlcourse as ml
from mlcourse.book.folder import updateFolder


def loadedBy(code):
    code = f"{code}; import sys; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_importing_loads_nothing_heavy():
    loaded = loadedBy("from mlcourse import *")
    assert "mlcourse.linear" in loaded
    assert not {"matplotlib", "pandas", "nbdev", "sklearn", "IPython", "nltk"} & loaded


def test_a_program_loads_only_what_it_uses():
    assert {name for name in loadedBy("import mlcourse") if "mlcourse." in name} == set()
    loaded = loadedBy("from mlcourse.command.main import main; main(['fit', 'houses'])")
    assert "mlcourse.command.fit" in loaded
    assert not {"mlcourse.command.mark", "mlcourse.grader", "mlcourse.svm"} & loaded


def test_showing_progress_does_not_wait_for_nbformat(tmp_path):
    updateFolder(tmp_path, "en")
    code = f"from mlcourse.command.main import main; assert not main({['progress', str(tmp_path)]})"
    assert "nbformat" not in loadedBy(code)


def test_type_checkers_see_the_same_names(root):
    stub = {}
    exec((root / "mlcourse" / "__init__.pyi").read_text("utf-8"), stub)
    named = {name: value for name, value in stub.items() if not name.startswith("_")}
    assert named == {name: getattr(ml, name) for name in ml.__all__}
    assert set(named) <= set(dir(ml)) and not hasattr(ml, "fitLogisitc")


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
