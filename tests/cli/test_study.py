import csv
import json

import openpyxl
import pytest
from support import data_path

from plainer.evaluation.study.results import weighted_kappa

SOURCES = ["We commence.", "They purchase food.", "It is plain.", "=SUM(1) is <script>enormous."]
SYSTEMS = {
    "alpha": ["We start.", "They buy food.", "It is plain .", "=SUM(1) is <script>huge."],
    "beta": ["We start.", "They food.", "It is plain.", SOURCES[3]],
}
# By rewritten sentence: changes, correct, grammar, meaning, simplicity.
RATINGS = {
    "We start.": [1, 1, 5, 5, 2],
    "They buy food.": [1, 1, 5, 4, 1],
    "They food.": [1, 0, 1, 2, -2],
    "=SUM(1) is <script>huge.": [2, 1, 2, 3, 0],
}
COLUMNS = ["changes", "correct", "grammar", "meaning", "simplicity"]


@pytest.fixture
def new_study(plainer, tmp_path):
    for name, lines in {"source": SOURCES, **SYSTEMS}.items():
        (tmp_path / name).write_text("\n".join(lines))
    raters = ("--rater", "one", "--rater", "two", "--rater", "three")
    return lambda *more: plainer(
        "study", "new", "s", *SYSTEMS, "--source", "source", "--reference", "alpha", *raters, *more
    )


def rows_of(path):
    if path.suffix == ".xlsx":
        return [list(row) for row in openpyxl.load_workbook(path).active.values]
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def fill(path, ratings=RATINGS):
    header, *rows = rows_of(path)
    rows = [[*row[:3], *(ratings[row[2].lstrip("'")][COLUMNS.index(column)] for column in header[3:])] for row in rows]
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in [header, *rows]:
            book.active.append(row)
        book.save(path)
    else:  # as a spreadsheet in another country saves it, with a title, sorted rows and an empty one
        with path.open("w", encoding="utf-16", newline="") as stream:
            decimals = [[*row[:3], *(f"{value},0" for value in row[3:])] for row in sorted(rows)]
            csv.writer(stream, delimiter=";").writerows(
                [["My ratings"], [], map(str.title, header), *decimals, [""] * 8]
            )


@pytest.mark.parametrize("format", ["xlsx", "csv"])
def test_a_whole_study(plainer, new_study, tmp_path, format):
    assert new_study("--format", format).status == 0
    sheets = tmp_path / "s/sheets"
    fill(sheets / f"one.{format}")
    fill(sheets / f"two.{format}", RATINGS | {"They buy food.": [2, 0, 2, 4, 1]})
    fill(sheets / f"three.{format}")

    run = plainer("study", "report", "s", "--json")
    assert "third-rating" in run.err
    assert [row["total_changes"] for row in json.loads(run.out)["systems"]] == [None, 2]
    assert [row[2] for row in rows_of(sheets / f"third-rating.{format}")] == ["rewritten", "They buy food."]
    fill(sheets / f"third-rating.{format}")

    record = json.loads(plainer("study", "report", "s", "--json").out)
    keys = ("changed_sentences", "total_changes", "correct_changes", "grammar", "meaning", "simplicity")
    assert [[row[key] for key in keys] for row in record["systems"]] == [
        pytest.approx([75, 4, 75, (5 + 4 + 2) / 3, 4, 3 / 4]),
        pytest.approx([50, 2, 50, 3, 3.5, 0]),
    ]
    assert (record["agreement"]["changes"]["exact"], record["agreement"]["meaning"]["kappa"]) == (75, 1)
    assert "+0.75" in plainer("study", "report", "s").out
    assert json.loads(plainer("study", "correlate", "s", "--json").out)["bleu"]["meaning"]["outputs"] == 4


def test_sheets_are_blind_shuffled_and_hold_no_formula(new_study, tmp_path):
    new_study()
    sheets = [rows_of(tmp_path / f"s/sheets/{name}.xlsx") for name in ("one", "two", "three")]
    assert len({tuple(row[0] for row in rows) for rows in sheets}) > 1
    assert {row[2] for row in sheets[0][1:]} == set(RATINGS)
    assert not any(name in str(sheets) for name in SYSTEMS)
    assert all(
        cell.data_type != "f" for row in openpyxl.load_workbook(tmp_path / "s/sheets/one.xlsx").active for cell in row
    )
    assert new_study().failed_with("not empty")


def test_csv_sheets_hold_no_formula_and_simplicity_can_have_its_own_raters(new_study, tmp_path):
    new_study("--format", "csv", "--simplicity-rater", "four")
    rows = rows_of(tmp_path / "s/sheets/four.csv")
    assert rows[0] == ["item", "original", "rewritten", "simplicity"]
    assert "simplicity" not in rows_of(tmp_path / "s/sheets/one.csv")[0]
    assert not any(cell.startswith("=") for row in rows for cell in row)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([1, 1, 6, 5, 2], "grammar is '6', but must be a whole number from 1 to 5"),
        ([1, 1, 4.5, 5, 2], "grammar is '4.5'"),
        ([1, 2, 5, 5, 2], "more changes are correct"),
        ([1, 1, 5, None, 2], "meaning is empty"),
    ],
)
def test_a_bad_rating_names_its_sheet_and_row(plainer, new_study, tmp_path, values, message):
    new_study()
    for name in ("one", "three"):
        fill(tmp_path / f"s/sheets/{name}.xlsx")
    fill(path := tmp_path / "s/sheets/two.xlsx", RATINGS | {"We start.": values})
    row = [row[2] for row in rows_of(path)].index("We start.") + 1
    assert plainer("study", "report", "s").failed_with(f"two.xlsx, row {row}:", message)


def test_a_newer_study_is_refused(plainer, new_study, tmp_path):
    new_study()
    path = tmp_path / "s/study.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 99}))
    assert plainer("study", "report", "s").failed_with("format version 99")


def test_weighted_kappa():
    assert weighted_kappa([1, 2, 3], [3, 2, 1]) == pytest.approx(-1)
    assert weighted_kappa([1, 2, 3, 3], [1, 2, 3, 2]) == pytest.approx(0.8)
    assert weighted_kappa([5, 5], [5, 5]) is None


def test_asset_ratings_show_that_bleu_tracks_meaning_more_than_simplicity(plainer):
    ratings = data_path("ratings", "asset_human_ratings.csv")
    bleu = json.loads(plainer("study", "correlate", ratings, "--test-set", "asset-test", "--json").out)["bleu"]
    assert bleu["meaning"]["outputs"] == 100
    assert bleu["meaning"]["pearson"] > bleu["simplicity"]["pearson"] > 0
