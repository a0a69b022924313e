"""nbval compares no images, so the geometry of the plots is tested here."""

import os
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mlcourse as ml
from mlcourse.lesson import costGrid, plotConfusion, plotContours, plotImages, plotMargin
from mlcourse.plots import fonts

pytestmark = pytest.mark.usefixtures("plt")
points = np.random.default_rng(0).uniform([100, -3], [140, 5], (40, 2))
y = (points[:, 0] > 120) * 1


def line(ax, label):
    return next(item for item in ax.lines if item.get_label() == label)


def test_classes_differ_in_marker(plt):
    ax = plt.subplots()[1]
    assert ml.plotData(points, y, ax) is ax
    for label, marker in [(1, "+"), (0, "o")]:
        assert line(ax, f"y = {label}").get_marker() == marker
        assert_array_equal(line(ax, f"y = {label}").get_xydata(), points[y == label])


def test_one_feature_is_drawn_against_y():
    assert_array_equal(ml.plotData(*points.T).lines[0].get_xydata(), points)


@pytest.mark.parametrize("theta", [[-120, 1, 3], [-120, 1, 0], [-1, 0, 1], [-120, 1, 1e-300]])
def test_a_straight_boundary_crosses_the_datas_own_range(theta):
    ax = ml.plotDecisionBoundary(theta, ml.addIntercept(points), y)
    ends = line(ax, "boundary").get_xydata()
    assert_allclose(ml.addIntercept(ends) @ theta, [0, 0], atol=1e-9)
    view = np.array([ax.get_xlim(), ax.get_ylim()]).T
    assert np.isclose(ends[:, None], view).any(axis=(1, 2)).all()
    assert (view[0] < points.min(0)).all() and (points.max(0) < view[1]).all()
    assert (np.ptp(view, axis=0) < 1.2 * np.ptp(points, axis=0)).all()


def test_a_curved_boundary_and_its_shading():
    X = np.random.default_rng(0).uniform([-3, -2], [4, 2], (40, 2))
    theta = np.array([0.75, 0.5, 0, -0.25, 0, -1])  # an ellipse about (1, 0)
    ax = ml.plotDecisionBoundary(theta, ml.mapFeature(*X.T, 2), y)
    x1, x2 = ax.collections[0].get_paths()[0].vertices.T
    assert_allclose((x1 - 1) ** 2 / 4 + x2**2, 1, atol=1e-3)
    assert_allclose([x1.min(), x1.max()], [-1, 3], atol=1e-2)
    image = ax.images[0].get_array()
    row, column = np.unravel_index(image.argmax(), image.shape)
    assert_allclose(np.linspace(*ax.get_xlim(), image.shape[1])[column], 1, atol=0.05)
    assert_allclose(np.linspace(*ax.get_ylim(), image.shape[0])[row], 0, atol=0.05)


@pytest.mark.parametrize("theta", [[0, 0, 0], [1, 0, 0], [5, 1, 1], [1, 0, 0, 1, 0, 1]])
def test_no_boundary_is_drawn_where_there_is_none(theta):
    ax = ml.plotDecisionBoundary(theta, ml.mapFeature(*points.T, len(theta) // 3), y)
    assert (len(ax.lines), len(ax.collections)) == (2, 0)


@pytest.mark.parametrize("n", [1, 3, 5])
def test_other_columns_are_refused(n):
    X = ml.addIntercept(np.random.default_rng(0).normal(size=(40, n)))
    with pytest.raises(ValueError, match="mapFeature"):
        ml.plotDecisionBoundary(np.ones(n + 1), X, y)


@pytest.mark.parametrize("own_axes", [False, True])
def test_cjk_text_gets_a_font_and_rcparams_stay(plt, tmp_path, own_axes):
    if not fonts.cjkFonts() and not os.environ.get("MLCOURSE_STRICT"):
        pytest.skip("no CJK font is installed")
    before = dict(plt.rcParams)
    ax = ml.plotData(points, y, plt.subplots()[1] if own_axes else None)
    ax.set(title="合格", xlabel="考试成绩", ylabel="テストの点数")
    ax.set_xticks([110, 130], ["低", "高"])
    ax.legend(["录取", "不合格"])
    ax.annotate("边界", (120, 0))
    ax.figure.suptitle("結果")
    pickle.dumps(ax.figure)
    ax.figure.savefig(tmp_path / "a.png", bbox_inches="tight")  # a missing glyph would warn
    assert fonts.cjkFonts()[0] in ax.get_legend().texts[0].get_fontfamily()
    assert dict(plt.rcParams) == before


def test_without_a_cjk_font_there_is_a_hint(monkeypatch):
    monkeypatch.setattr(fonts, "cjkFonts", list)
    ax = ml.plotData(points, y)
    ax.set_title("合格")
    with pytest.warns(UserWarning) as caught:
        ax.figure.canvas.draw()
    assert sum("Noto Sans CJK" in str(item.message) for item in caught) == 1


def test_the_cost_grid_has_the_first_parameter_across(plt):
    grid = costGrid(lambda t: (t[0] - 1) ** 2 + 9 * (t[1] - 25) ** 2, (-3, 3), (20, 27))
    a, b, J = grid
    assert_allclose(J, (a - 1) ** 2 + 9 * (b - 25) ** 2)
    ax = plt.subplots()[1]
    plotContours(grid, ax)
    assert (ax.get_xlim(), ax.get_ylim()) == ((-3, 3), (20, 27))
    contours = ax.collections[0]
    across, up = contours.get_paths()[4].vertices.T
    assert_allclose((across - 1) ** 2 + 9 * (up - 25) ** 2, contours.levels[4], rtol=0.02)


def test_a_confusion_matrix_has_the_true_labels_down():
    ax = plotConfusion(actual=[0, 0, 0, 1], predicted=[1, 1, 0, 1], names="ab")
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Predicted", "Actual")
    written = {text.get_position(): text.get_text() for text in ax.texts}
    assert written == {(0, 0): "1", (1, 0): "2", (0, 1): "0", (1, 1): "1"}
    assert_allclose(ax.images[0].get_array() ** 2, [[1, 2], [0, 1]])


def test_a_pictures_title_is_only_text(plt):
    plotImages(np.ones((3, 4)), ["$5_to_$9"], 3)
    plt.gcf().canvas.draw()
    shown = [(ax.get_title(), len(ax.images)) for ax in plt.gcf().axes]
    assert shown == [("$5_to_$9", 1), ("", 1), ("", 1)]
    with pytest.raises(ValueError, match="6 numbers makes no square"):
        plotImages(np.ones((2, 6)), "ab")


def test_a_margin_takes_a_list_of_labels(plt):
    plotMargin(lambda rows: rows[:, 0] - 120, points, y.tolist(), ax := plt.gca())
    assert_array_equal(line(ax, "y = 1").get_xydata(), points[y == 1])
