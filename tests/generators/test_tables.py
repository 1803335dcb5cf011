"""Tables of sites and costs, as people and spreadsheets save them."""

import pytest

from puzzlesmith.generators.worlds import make_world
from puzzlesmith.generators.worlds.sites import COLUMNS
from puzzlesmith.generators.worlds.tables import number_rows
from puzzlesmith.puzzles import PuzzleError

POINTS = [[120, 40], [35, 210], [260, 180], [150, 300], [310, 60]]


@pytest.fixture
def read(tmp_path):
    def read(text, columns=COLUMNS):
        (file := tmp_path / "table.csv").write_text(text, "utf-8")
        return [row for _, row in number_rows(file, "sites", columns)]

    return read


@pytest.mark.parametrize(
    ("name", "weights"),
    [("with-ids", [1] * 5), ("y-first", [1] * 5), ("with-names", [1.5, 1, 1, 1.4, 1])],
)
def test_sites_are_read_by_their_header(cases, name, weights):
    world = make_world("streets", sites=cases / f"sites-{name}.csv", size="400x400", seed=1)
    assert [[site.x, site.y] for site in world.sites] == POINTS
    assert [site.weight for site in world.sites] == weights


def test_a_spreadsheets_error_is_named_and_not_dropped(run, cases):
    done = run("world", "streets", "--sites", cases / "sites-with-a-gap.csv")
    assert done.returncode == 2 and "sites-with-a-gap.csv:3" in done.stderr and "#N/A" in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "1200 40.5\n35 210",
        "x;y\n1.200;40,5\n35;210",
        'x,y\n"1,200",40.5\n35,210',
        "x\ty\n1 200\t40,5\n35\t210",
        "Survey 2024\n\n,name,posY,posX\n,Gate #1,40.5,1.2E+03\n,,,\n,Well,210,35",
        "# x y\n1200 40.5  # the gate\n35 210",
        "| y | x |\n|---|---|\n| 40.5 | 1200 |\n| 210 | 35 |",
        "(1200, 40.5),\n(35, 210),",
        '[{"id": 1, "Y": 40.5, "X": 1200}, {"id": 2, "Y": 210, "X": 35}]',
    ],
)
def test_every_spelling_gives_the_same_points(read, text):
    assert read(text) == [[1200, 40.5], [35, 210]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x;y\n1.200;40\n35;210", r':2: "1.200" could be a fraction or thousands'),
        ("x,y\n1,2\n#DIV/0!,3", ":3: expected a number"),
        ("x,y\n1,2\n,3", ":3: expected a number"),
        ("x,y\n1,200,40\n35,210", ":2: this row has 3 cells"),
        ("north,east\n1,2\n3,4", ":1: name these columns"),
        ("lat,lon\n51.5,0.1", "project latitudes first"),
        ("x_old,x_new,y\n1,2,3", "could be x"),
        ("1,120,40\n2,35,210\n3,260,180\n4,150,300", "a count of the rows"),
    ],
)
def test_a_doubtful_table_names_its_line_and_cause(read, text, message):
    with pytest.raises(PuzzleError, match=message):
        read(text)


def test_a_cost_table_loses_no_row(read):
    assert read("Costs\n1;2,5\n1.200;4\n", ()) == [[1, 2.5], [1200, 4]]
    with pytest.raises(PuzzleError, match=":2: expected a number"):
        read("1,2\n#N/A,3\n4,5", ())


def test_a_name_may_run_over_several_lines(read):
    assert read('name,x,y\n"Old\n7,8,9\nMill",1,2\n5" pipe,3,4') == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Total,4,6", 'this row is called "Total"'),
        ('"Inn,5,6\nWell,7,8', "is never closed"),
        ("#A1,5,6", "a name or a comment"),
    ],
)
def test_a_row_that_is_no_site_is_named(read, row, cause):
    with pytest.raises(PuzzleError, match=f"table.csv:4: .*{cause}"):
        read(f"name,x,y\nGate,1,2\nMill,3,4\n{row}")
