"""Reading logic puzzles as they are printed: single sentences, whole texts, and the corpus."""

import io
import re
from pathlib import Path

import pytest
from oracles import grids
from samples import corpus

from puzzlesmith.puzzles import PuzzleError, dumps, load, loads, scan
from puzzlesmith.puzzles.riddle.english.scales import scale_of
from puzzlesmith.solvers import verify

PLANT_SALE = (Path(__file__).parents[2] / "examples" / "plant-sale.txt").read_text()
PLANTS = "buyers: Ana, Bo, Cy\nplants: fern, ivy, orchid\nprices: $4, $6, $8\npots: red, green, blue"
STREET = """There are five houses in a row.
names: Ana, Bo, Cy, Di, Ed
doors: red, green, blue, ivory, yellow
drinks: tea, coffee, milk, water, orange juice
ages: 20, 25, 30, 35, 40
nationalities: brit, swede, dane, pole, scot
hobbies: painting, cooking, photography, knitting, chess"""
RACE = "names: Ana, Bo, Cy\nranks: 1, 2, 3\nyears: 1990, 1995, 2000\ngrades: A, B+, B-"
VISITS = """guests: Mr. Bray, Ana, Bo
days: Monday, Tuesday, Wednesday
times: 9:00, 9:30, 10:00
miles: 5, 6, 7
ages: 5, 6, 8"""
DOUBLES = "names: Ana, Bo, Rose\nchildren: Ana, Di, Ed\ncars: red, blue, rose\nhair colors: red, black, gray"


def short(clue):
    amount = [str(each) for each in (clue.category, clue.by) if each]
    return f"{clue.kind}({', '.join([*map(short, clue.clues), *clue.of, *amount])})"


def read(lists, sentence):
    (grid,) = loads(f"{lists}\n\n1. {sentence}\n")
    return grid


READINGS = {
    PLANTS: """
Ana bought the fern. | same_pad(Ana, fern)
Ana never buys ferns. | different_pad(Ana, fern)
Ana wasn't the one who paid four dollars. | different_pad(Ana, $4)
Ana bought the orchdi. | same_pad(Ana, orchid)
Neither Ana nor the fern's buyer paid $4. | neither($4, Ana, fern)
Ana didn't buy the fern or pay $4. | and(different_pad(Ana, fern), different_pad(Ana, $4))
The ivy was either Bo's or the $8 plant. | either(ivy, Bo, $8)
Either Ana or the fern's buyer paid $4. | either($4, Ana, fern)
Ana bought the fern or paid $4. | or(same_pad(Ana, fern), same_pad(Ana, $4))
Of Ana and the orchid's buyer, one paid $4 and the other $8. | pairs(Ana, orchid, $4, $8)
Ana and Bo bought the fern and the ivy, in some order. | pairs(Ana, Bo, fern, ivy)
Ana and Bo bought the fern and the ivy, respectively. | and(same_pad(Ana, fern), same_pad(Bo, ivy))
The three were Cy, the fern's buyer and whoever paid $6. | all_different(Cy, fern, $6)
The fern, the red pot and the $4 plant belong to three different people. | all_different(fern, red, $4)
The fern cost $2 less than Bo's plant. | less_by(fern, Bo, prices, 2)
Ana paid $4 more than Bo. | less_by(Bo, Ana, prices, 4)
Whoever paid $4 paid less than Bo. | less_than($4, Bo, prices)
The fern cost more than the ivy by 200 cents. | less_by(ivy, fern, prices, 2)
Ana paid more than Bo but less than Cy. | and(less_than(Bo, Ana, prices), less_than(Ana, Cy, prices))
Ana paid no more than Bo. | not(less_than(Bo, Ana, prices))
The fern costs $2 more or less than the ivy. | apart(fern, ivy, prices, 2)
The difference between the fern and the ivy was $2. | apart(fern, ivy, prices, 2)
Ana's plant cost between $4 and $8. | between($4, Ana, $8, prices)
The cheapest plant wasn't Ana's. | different_pad($4, Ana)
The fern was the second most expensive. | same_pad(fern, $6)
If Ana has the fern, Bo paid $8. | if_then(same_pad(Ana, fern), same_pad(Bo, $8))
Bo paid $8 if Ana has the fern. | if_then(same_pad(Ana, fern), same_pad(Bo, $8))
Bo paid $8 only if Ana has the fern. | if_then(same_pad(Bo, $8), same_pad(Ana, fern))
Bo paid $8 if and only if Ana has the fern. | iff(same_pad(Bo, $8), same_pad(Ana, fern))
Either Ana has the fern or Bo paid $8. | or(same_pad(Ana, fern), same_pad(Bo, $8))
Ana has the fern or Bo paid $8, but not both. | xor(same_pad(Ana, fern), same_pad(Bo, $8))
Ana has the fern and Bo didn't pay $8. | and(same_pad(Ana, fern), different_pad(Bo, $8))
Ana, who bought the fern, didn't pay $4. | and(same_pad(Ana, fern), different_pad(Ana, $4))
Ana's fern cost more than the ivy. | and(same_pad(Ana, fern), less_than(ivy, Ana, prices))
It was Ana who paid $4. | same_pad(Ana, $4)
It wasn't Ana who bought the fern. | different_pad(Ana, fern)
Ana didn't pay as much as Bo. | less_than(Ana, Bo, prices)
Ana didn't buy the $4 fern. | and(same_pad($4, fern), different_pad(Ana, $4))
Ana has the fern, and the pot is red. | and(same_pad(Ana, fern), same_pad(Ana, red))
Ana bought the fern. Bo bought the ivy. | and(same_pad(Ana, fern), same_pad(Bo, ivy))
""",
    STREET: """
The Swedish person is the one who paints. | same_pad(swede, painting)
The photographer is the Englishman. | same_pad(photography, brit)
Milk is drunk in the middle house. | same_pad(milk, #3)
Ana lives in the second house from the right. | same_pad(Ana, #4)
Ana lives in the next to last house. | same_pad(Ana, #4)
Ana doesn't live in house 1 or 2. | and(different_pad(Ana, #1), different_pad(Ana, #2))
Ana is on the left of Bo. | west_of(Ana, Bo)
To the left of Ana lives Bo. | west_of(Bo, Ana)
Ana is to Bo's immediate right. | directly_west_of(Bo, Ana)
The green house is next to, and on the left of, the ivory house. | directly_west_of(green, ivory)
Ana is not directly left of Bo. | not(directly_west_of(Ana, Bo))
Ana lives two houses to the right of Bo. | less_by(Bo, Ana, 2)
Two houses stand between Ana and the red door. | apart(Ana, red, 3)
Ana lives two doors down from Bo. | apart(Ana, Bo, 2)
There is no house between Ana and Bo. | adjacent(Ana, Bo)
The tea drinker has a neighbor who knits. | adjacent(tea, knitting)
Ana and Bo are not neighbours. | not_adjacent(Ana, Bo)
Ana is somewhere between the 30-year-old and Bo, in that order. | and(west_of(30, Ana), west_of(Ana, Bo))
Ana lives between the one who is 20 and the one who is 30. | between(20, Ana, 30)
At one of the ends is the woman who drinks orange juice. | at_end(orange juice)
Ana lives in an odd-numbered house. | odd(Ana)
Ana's age is even. | even(Ana, ages)
Ana is five years younger than the tea drinker. | less_by(Ana, tea, ages, 5)
Ana is exactly to the left of the oldest woman. | directly_west_of(Ana, 40)
Ana was born before Bo. | less_than(Bo, Ana, ages)
Ana is not as young as Bo. | less_than(Bo, Ana, ages)
Ana sits in seat 2. She drinks tea. | and(same_pad(Ana, #2), same_pad(Ana, tea))
Ana and the tea drinker live in different houses. | different_pad(Ana, tea)
""",
    RACE: """
Ana ranked above Bo. | less_than(Ana, Bo, ranks)
Ana was beaten by Bo. | less_than(Bo, Ana, ranks)
Ana finished two places behind Bo. | less_by(Bo, Ana, ranks, 2)
Ana won. | same_pad(Ana, 1)
Ana finished last. | same_pad(Ana, 3)
Ana is older than Bo. | less_than(Ana, Bo, years)
Ana was born 5 years after Bo. | less_by(Bo, Ana, years, 5)
Ana got an A. | same_pad(Ana, A)
Ana got a B-. | same_pad(Ana, B-)
""",
    f'"higher" means lower in ranks.\n{RACE}': """
Ana ranked higher than Bo. | less_than(Ana, Bo, ranks)
Ana ranked lowest. | same_pad(Ana, 3)
""",
    f'"left of" means immediately left of.\n{STREET}': """
Ana lives to the right of Bo. | directly_west_of(Bo, Ana)
Ana lives somewhere to the right of Bo. | west_of(Bo, Ana)
""",
    VISITS: """
Ana and Bo came on consecutive days. | adjacent(Ana, Bo, days)
Bray came the day before Bo. | less_by(Mr. Bray, Bo, days, 1)
Ana arrived half an hour after Bo. | less_by(Bo, Ana, times, 30)
Ana arrived before Bo in times. | less_than(Ana, Bo, times)
Ana arrived at 9:30 am. | same_pad(Ana, 9:30)
Ana ran 5 miles. | same_pad(Ana, 5 (miles))
Ana ran 1 mile more than the 5-year-old. | less_by(5 (ages), Ana, miles, 1)
""",
    DOUBLES: """
Ana drives the red car. | same_pad(Ana (names), red (cars))
The person whose child is named Ana has red hair. | same_pad(Ana (children), red (hair colors))
The rose car is Rose's. | same_pad(rose (cars), Rose (names))
""",
    "words: cat = 3, horse = 5, giraffe = 7\nranks (in order): private, sergeant, major\nnames: Ana, Bo, Cy": """
Ana has a higher rank than Bo. | less_than(Bo, Ana, ranks)
Ana is 2 more than Bo in words. | less_by(Bo, Ana, words, 2)
""",
}
CASES = [(lists, *line.split(" | ")) for lists, lines in READINGS.items() for line in lines.strip().splitlines()]


@pytest.mark.parametrize(("lists", "sentence", "meant"), CASES, ids=[case[1] for case in CASES])
def test_a_sentence_is_read_and_so_is_our_plain_wording_of_it(lists, sentence, meant):
    grid = read(lists, sentence)
    assert list(map(short, grid.clues)) == [meant] and grid.clue_texts() == [sentence]
    assert read(lists, grid.reading()[-1].read_as).fingerprint == grid.fingerprint


@pytest.mark.parametrize(
    ("lists", "sentence", "reason"),
    [
        (PLANTS, "Ana bought the cactus.", 'it names only "Ana". A sentence that we do read, though it may say'),
        (PLANTS, "Ana bought the cactus.", 'something else: "Ana" goes with "fern".'),
        (PLANTS, "Ana, Zed and Bo are all different.", '"Zed" names nothing in the lists'),
        (PLANTS, "Ana, Bo and the ivy are four different people.", "it counts 4, and names 3"),
        (PLANTS, "Ana didn't buy the fern for $4.", "not in a form of clue that we know"),
        (PLANTS, "The one who didn't buy the fern paid $4.", "not in a form of clue that we know"),
        (PLANTS, "If Ana's fern cost $4, Bo bought the ivy.", "may or may not be part of its condition"),
        (PLANTS, "Ana paid twice as much as Bo.", '"twice" changes what it says'),
        (PLANTS, "Ana hates ferns.", '"hates" changes what it says'),
        (PLANTS, "Ana might have bought the fern.", '"might" changes what it says'),
        (PLANTS, "Ana paid more than $5.", '"$5" is in no list'),
        (PLANTS, "Ana is more famous than Bo.", 'no list measures "famous"'),
        (PLANTS, "Ana is richer than Bo.", 'Add a line such as: "richer" means higher in prices.'),
        (PLANTS, "Ana arrived before Bo.", "fits none of the lists' orders"),
        (PLANTS, "Ana doesn't like Bo.", "are both in buyers"),
        (PLANTS, "Ana gave the fern to Bo.", "are both in buyers"),
        (PLANTS, "Ana did nto buy the fern.", 'may be a slip for "not"'),
        (PLANTS, "Ana has the fern, and the girl paid $4.", '"girl" names nothing in the lists'),
        (PLANTS, "Ana has the fern and someone paid $4.", '"someone" names nothing in the lists'),
        (PLANTS, "Ana has the fern and Bob paid $4.", '"Bob" names nothing in the lists'),
        (PLANTS, "Ana bought Bob's fern.", '"Bob" names nothing in the lists'),
        (PLANTS, "Only Ana paid more than Bo.", '"Only" changes what it says'),
        (PLANTS, "Ana got $4 off.", "seems to be a limit or an amount"),
        (PLANTS, "Ana's friend paid $4.", '"friend" changes what it says'),
        (PLANTS, "Ana outwitted the fern.", '"outwitted" changes what it says'),
        (RACE, "Ana finished ahead of two runners.", '"two runners" is a count'),
        (RACE, "Ana finished in the top two.", "seems to be a limit or an amount"),
        (RACE, "Ana won, and the runner-up got an A.", '"runner up" changes what it says'),
        ("They played golf.\nnames: Al, Bo\nscores: 70, 72", "Al finished ahead of Bo.", "could point either way"),
        ("names: Al, Bo\ndoctors: Dr. Young, Dr. Long", "Al is young.", 'it names only "Al"'),
        (STREET, "Ana lives next to Bo but not Cy.", 'what its "not" denies'),
        (STREET, "The red house is to the lft of Bo.", 'may be a slip for "left"'),
        (STREET, "Ana lives on the same side as the tea drinker.", '"same" changes what it says'),
        (
            STREET,
            "The tea drinker visited the person who knits.",
            'what "drinker visited the person who" says of two people',
        ),
        (STREET, "Ana borrowed a cup from the tea drinker.", "says of two people"),
        (STREET, "The tea drinker envies Ana.", "says of two people"),
        (PLANTS, "Ana sat with the friend who bought the fern.", "says of two people"),
        (STREET, "Ana lives in the sixth house.", "beyond the 5 that there are"),
        (f"They sit in a circle.\n{PLANTS}", "Ana sits next to Bo.", "only places in a row"),
        (
            RACE,
            "Ana ranked higher than Bo.",
            'either way in ranks. Add a line that settles it: "higher" means',
        ),
        (RACE, "Ana got a higher grade than Bo.", 'write "grades (in order): A'),
        (VISITS, "Ana arrived before Bo.", 'could be about days or times. End the clue with "in days"'),
        (VISITS, "Ana has 5.", 'Write it as "5" (miles) or "5" (ages).'),
    ],
)
def test_a_doubtful_sentence_is_refused_by_name(lists, sentence, reason):
    with pytest.raises(PuzzleError) as refusal:
        read(lists, sentence)
    assert refusal.value.field == f"line {lists.count(chr(10)) + 3}"
    assert f"“{sentence}”" in refusal.value.cause and reason in refusal.value.cause


@pytest.mark.parametrize(
    ("name", "entries", "measure", "values"),
    [
        ("prices", "$24.99; $1,000; 50 cents", "money", ("2499/100", 1000, "1/2")),
        ("earnings", "$2 million; $1.5 million", "money", (2_000_000, 1_500_000)),
        ("times", "11:00am; 12 noon; 1:15 p.m.", "time", (660, 720, 795)),
        ("times", "11:30 pm; 12:30 am; 1:30 am", "time", (1410, 1470, 1530)),
        ("months", "November; December; January", "time", (10, 11, 12)),
        ("months", "December; January; November", "time", None),
        ("months", "April; February; March", "time", (3, 1, 2)),
        ("days", "Sunday; Monday; Wednesday", "time", (6, 7, 9)),
        ("dates", "May 3rd; 5 May; June 1", "time", (123, 125, 152)),
        ("birthdays", "April 13th; May 18th", "time", (3, 4)),
        ("dates", "1/2; 1/3; 1/4", "time", None),
        ("years", "300 BC; 100 BC", "year", (-300, -100)),
        ("heights", "2 m; 150 cm", "height", (200, 150)),
        ("pounds lost", "9; 11", "weight", (9, 11)),
        ("floors", "second; 10th", "level", (2, 10)),
        ("shirts", "large; small; medium", "size", (3, 1, 2)),
        ("cars", "Tesla Model 3; BMW 5 Series", "", None),
    ],
)
def test_a_lists_order_is_its_values_and_not_its_spelling(name, entries, measure, values):
    scale = scale_of(name, tuple(entries.split("; ")))
    assert (scale.measure, scale.values and list(map(str, scale.values))) == (
        measure,
        values and list(map(str, values)),
    )


def groups_of(text):
    (grid,) = loads(text)
    report = verify(grid)
    assert report.verdict == "unique"
    return [" ".join(group) for group in zip(*report.solutions[0], strict=True)]


def test_puzzles_as_people_type_them():
    assert groups_of(PLANT_SALE) == ["Ana fern $4", "Bo ivy $6", "Cy orchid $8"]
    cabins = """There are four cabins in a row. Each has a different door and a different guest.
doors: red, green, blue, white
guests: Dane, Pole, Scot, Turk
The Scot stays in the cabin with the red door.
The green cabin is immediately to the right of the white cabin.
The Scot stays in the first cabin.
The Dane stays next to the red cabin.
The Pole stays in the blue cabin."""
    assert groups_of(cabins) == ["red Scot", "white Dane", "green Turk", "blue Pole"]
    paragraph = """Three children (Ana, Bo and Cy) each have a pet. The pets are a dog, a cat and a fish. Their
ages are 7, 8 and 9. Ana is older than the child who has the
dog. The cat's owner is 9. Cy is the oldest. Who has which pet?"""
    assert groups_of(paragraph) == ["Ana fish 8", "Bo dog 7", "Cy cat 9"]
    bullets = "Farmers:\n- Al\n- Bea\nAnimals:\n- cow\n- goat\n\nClues: 1. Al didn't bring the cow. 2. Bea has no goat."
    assert groups_of(bullets.replace("has no", "doesn't have the")) == ["Al goat", "Bea cow"]
    one_list = (
        "Three cars are for sale: a van, a jeep and a bus. The van is newer than the jeep. The bus is the oldest."
    )
    assert groups_of(one_list) == ["bus", "jeep", "van"]
    dots = "a.i. : Galen, Zeno.\nmakers : Acme Inc., B. Corp.\n1. Galen was not built by Acme Inc..\n"
    assert groups_of(dots) == ["Galen B. Corp", "Zeno Acme Inc."]
    from_the_right = "Two huts stand in a row, numbered from the right.\nn: Al, Bea\n1. Al is left of Bea."
    assert groups_of(from_the_right) == ["Bea", "Al"]


FIVE_HOUSES = """colors: red, green, ivory, yellow, blue
nationalities: English, Spanish, Ukrainian, Norwegian, Japanese
pets: dog, snails, fox, horse, zebra
drinks: coffee, tea, milk, orange juice, water
smokes: Old Gold, Kools, Chesterfields, Lucky Strike, Parliaments
"""
WORDINGS = [
    """1. A street has five houses in a row.
2. The red house is the Englishman's.
3. The dog belongs to the Spaniard.
4. Whoever lives in the green house likes coffee.
5. Tea is the Ukrainian's drink.
6. The ivory house stands directly to the left of the green one.
7. The snails are kept by the man who smokes Old Gold.
8. The owner of the yellow house smokes Kools.
9. In the third house they drink milk.
10. The leftmost house is the Norwegian's.
11. The Chesterfield smoker and the fox's owner are neighbors.
12. The horse is kept next door to the Kools smoker.
13. Orange juice is what the Lucky Strike smoker drinks.
14. Parliaments are smoked by the Japanese man.
15. The blue house is beside the Norwegian's.

Who drinks water, and who owns the zebra?""",
    """Hints
* the man from England has the red house
* the man from Spain keeps a dog
* the coffee drinker's house is green
* the man from Ukraine drinks tea
* the green house is just right of the ivory house
* the old gold smoker breeds snails
* the kools smoker has the yellow house
* the man in the centre house drinks milk
* the man from Norway lives in house 1
* the chesterfields smoker lives next to the fox
* the kools smoker has a neighbour who keeps a horse
* the lucky strike smoker drinks orange juice
* the man from Japan smokes parliaments
* the man from Norway lives alongside the blue house""",
    """The Englishman, who lives in the red house, doesn't keep the dog; the Spaniard keeps the dog. Coffee is served
in the green house, and the Ukrainian prefers tea.
The green house comes right after the ivory house. The man who keeps snails
smokes Old Gold, while the man in the yellow house smokes Kools. The middle house has the milk. The Norwegian lives in
the first house on the left and is next to the blue house. There is no house between the Chesterfields and the fox.
The Kools and the horse are side by side. Lucky Strikes go with orange juice. The Japanese smokes Parliaments.""",
]


@pytest.mark.parametrize("clues", WORDINGS, ids=len)
def test_the_five_houses(clues):
    assert groups_of(f"{FIVE_HOUSES}\n{clues}") == [
        "yellow Norwegian fox water Kools",
        "blue Ukrainian horse tea Chesterfields",
        "red English snails milk Old Gold",
        "ivory Spanish dog orange juice Lucky Strike",
        "green Japanese zebra coffee Parliaments",
    ]


def test_the_lines_that_a_puzzle_without_lists_is_told_to_add_are_enough():
    (error,) = scan(io.StringIO(WORDINGS[0]))
    lines = re.findall("“(.*?)”", error.cause)
    assert "no lists" in error.cause and "pets: dog, fox, horse, snails, zebra" in lines
    assert any("Norwegian" in each and "water" in each for each in groups_of("\n".join([*lines, WORDINGS[0]])))


@pytest.mark.parametrize(
    "text",
    [
        PLANT_SALE.replace("\n", "\r\n").replace("'", "\u2019"),
        re.sub(r"(?m)^\d\. ", "- ", PLANT_SALE),
        re.sub(r"(?m)^(\d)\. ", r"Clue \1: ", PLANT_SALE),
        re.sub(r"(?m)^\d\. |\.$", "", PLANT_SALE),
        re.sub(r"(?m)^(\w+):", r"**\1:**", f"# The sale\n{PLANT_SALE}"),
        PLANT_SALE.replace(" one paid", "\n   one paid").replace(", orchid", " and orchid"),
        PLANT_SALE.lower(),
        f"riddle the sale\nnotes: easy, short, fun\nsolution: Ana, fern, $4; Bo, ivy, $6; Cy, orchid, $8\n{PLANT_SALE}",
        PLANT_SALE.replace("plants:", "pieces:"),
        PLANT_SALE.replace("Ana", "Zoe\u0308", 1).replace("Ana", "Zoë").replace("ivy", "तुलसी का पत्ता"),
    ],
    ids=["windows", "bullets", "clue-n", "bare", "markdown", "wrapped", "lower", "heading", "pieces", "accents"],
)
def test_the_layout_does_not_matter(text):
    (grid,), (plain,) = loads(text), loads(PLANT_SALE)
    assert (len(grid.clues), grid.fingerprint) == (5, plain.fingerprint)


@pytest.mark.parametrize(
    "opening",
    [
        "Sam, Mia, and Leo each have one pet. The pets are a dog, a cat, and a hamster. Read the clues.",
        "Three children, Sam, Mia, and Leo, each have one pet: a dog, a cat, or a hamster.",
        "Three children each have a pet.\nNames - Sam, Mia, Leo\nPets - dog, cat, hamster",
    ],
    ids=len,
)
def test_a_worksheets_lists_may_be_in_its_story(opening):
    groups = groups_of(f"{opening}\n\n1. Leo has the hamster.\n2. Sam doesn't have the cat.")
    assert groups == ["Sam dog", "Mia cat", "Leo hamster"]


def test_no_sentence_is_dropped():
    (grid,) = loads(PLANT_SALE.replace("one plant.", "one plant. Bo bought the ivy.") + "\nWho bought what?")
    assert (len(grid.clues), grid.clue_texts()[0], grid.question) == (6, "Bo bought the ivy.", "Who bought what?")
    assert [each.text for each in grid.reading() if not each.clues] == [grid.story, "", grid.question]
    for stray in "The women paid most.", "Each man paid more than a woman.", "If Ana has the ivy, who has the fern?":
        with pytest.raises(PuzzleError, match=re.escape(stray)):
            list(loads(f"{PLANT_SALE}\n{stray}"))
    for stray in (
        "Ana envied Bo his fern.",
        "No one bought a plant with the same initial.",
        "No two men sat side by side.",
        "Cy was the big spender.",
        "Exactly one of the clues is true.",
        "Left and right always mean directly next door.",
    ):
        with pytest.raises(PuzzleError, match=re.escape(stray)):
            list(loads(PLANT_SALE.replace("one plant.", f"one plant. {stray}")))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLANT_SALE + "Who? " * 10_000, "at most 50,000 characters"),
        (PLANT_SALE + f"6. Ana {'really ' * 150}bought the fern.", "line 12: a sentence has at most 1,000 characters"),
        (PLANT_SALE + f"6. {'Ana has the fern and ' * 15}Bo has the ivy.", "too much at once"),
        (PLANT_SALE.replace("ivy, ", "", 1), 'line 4: "plants" has 2 entries, and another list has 3'),
        (PLANT_SALE.replace("ivy, ", "fern, ", 1), '"fern" is in the list of "plants" twice'),
    ],
    ids=["text", "sentence", "tokens", "short-list", "repeat"],
)
def test_limits_and_bad_lists(text, cause):
    with pytest.raises(PuzzleError, match=re.escape(cause)):
        list(loads(text))


def test_what_is_printed_reads_back(tmp_path):
    texts = [
        PLANT_SALE,
        f"{FIVE_HOUSES}\n{WORDINGS[2]}",
        *(f"{lists}\n1. {sentence}" for lists, sentence, _ in CASES[::9]),
    ]
    texts.append("Three cars are for sale: a van, a jeep and a bus. The van is newer than the jeep.")
    originals = [next(loads(text)) for text in texts]
    (tmp_path / "all.txt").write_text("\n\n".join(dumps(grid, "text") for grid in originals))
    for grid, again in zip(originals, load(tmp_path / "all.txt"), strict=True):
        assert (again.clues, again.blocks, again.row) == (grid.clues, grid.blocks, grid.row)
        assert next(loads(grid.text())).fingerprint == grid.fingerprint and list(loads(dumps(grid))) == [grid]


needs_corpus = pytest.mark.skipif(not corpus.FOLDER.exists(), reason="the corpus is absent")


@needs_corpus
def test_the_corpus_is_solved_as_published_or_refused():
    cases = [each for index, each in enumerate(corpus.prose_cases()) if each["source"] != "zebralogic" or not index % 4]
    outcomes = [(case["source"], grids.outcome(case)[0]) for case in cases]
    assert {each for each in outcomes if each[1] != "right"} <= {("gridpuzzle", "invalid")}
    assert outcomes.count(("gridpuzzle", "invalid")) <= 5


@needs_corpus
def test_a_negated_or_reversed_clue_never_reads_as_before():
    refused, unnoticed = grids.unnoticed_alterations(corpus.prose_cases(), 60, seed=2)
    assert not unnoticed and refused < 30


@pytest.mark.parametrize("joiner", ["and", "or", "&", "plus", "as well as"])
def test_the_last_two_entries_of_a_list_are_parted_whatever_joins_them(joiner):
    (grid,) = loads(f"Ida, Joe and Kim each baked one cake: lemon, carrot {joiner} plum. Ida baked the carrot cake.")
    assert grid.blocks == (("Ida", "Joe", "Kim"), ("lemon", "carrot", "plum"))


def test_a_run_of_names_is_not_shortened_to_fit_another_list():
    with pytest.raises(PuzzleError):
        list(loads("Ida, Joe and Kim each baked one cake: lemon, carrot then plum. Ida baked the lemon cake."))
