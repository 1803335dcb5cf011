"""Nothing false passes the audit: no forged proof, no unjustified cut, and no words that contradict their clues."""

import io
import json
import re
from collections import Counter
from dataclasses import replace

import pytest
from trials import forgeries

from puzzlesmith.generators import audit, generate
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.puzzles import PuzzleError, dumps, load, loads, to_record
from puzzlesmith.puzzles.riddle import Clue, Inscription, Riddle
from puzzlesmith.puzzles.riddle.inscriptions import inscription_faults
from puzzlesmith.solvers import proofs, to_entry
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.witness import line


def finding_for(record, **how):
    return next(audit(io.StringIO(json.dumps(record) if isinstance(record, dict) else dumps(record)), **how))


def codes(faults):
    return [fault.code for fault in faults]


def one(family, **options):
    return next(generate(family, seed=1, **options)).puzzle


def test_a_proof_that_deletes_a_clause_to_reuse_its_variable_is_rejected(tmp_path):
    panel = one("witness")
    stem = finding_for(panel, proofs=tmp_path).proof
    with open(f"{stem}.cnf") as formula:
        fresh = 1 + int(re.search(r"p cnf (\d+)", formula.read())[1])
    with open(f"{stem}.drat", "w") as proof:
        proof.write(f"{fresh} -1 0\nd {fresh} -1 0\n-{fresh} 0\n0\n")
    assert codes(finding_for(panel, proofs=tmp_path).faults) == ["proof-rejected"]


def test_no_proof_refutes_a_satisfiable_formula():
    assert forgeries.accepted_false_proofs(10_000) == []


def test_fresh_puzzles_of_every_kind_have_proofs():
    assert forgeries.proved(forgeries.fresh_puzzles(20)) == 20


def test_every_cut_is_justified_and_none_that_is_made_stronger():
    kinds = Counter()
    formulas = list(forgeries.formulas_of_random_panels([*range(1000), 6911, 8855]))  # a region's cut is rare
    for options in forgeries.PANELS:
        formulas += [
            (item.puzzle, proofs.formula(item.puzzle, item.solution, Budget()))
            for item in generate("witness", count=4, seed=1, **options)
        ]
    for panel, cnf in formulas:
        assert proofs.unjustified_cut(panel, cnf, Budget()) is None
        for cut in re.finditer(r"(?m)^c cut (loop|way-in|border|island|region):.*\n(?=-?\d)", cnf):
            if kinds[cut[1]] < 5:
                kinds[cut[1]] += 1
                forged = f"{cnf[: cut.end()]}-2 0\n{cnf[cut.end() :]}"
                assert proofs.unjustified_cut(panel, forged, Budget()) == cut[0][2:-1]
    assert set(kinds) == {"loop", "way-in", "border", "island", "region"}


def test_a_cut_that_the_encoding_gets_wrong_fails_the_audit(monkeypatch, tmp_path):
    panel, require_way_in = one("witness", size=6, symbols="squares,triangles"), line.Line.require_way_in
    assert "proof" in finding_for(panel, proofs=tmp_path).checked

    def too_strong(self, stations):
        require_way_in(self, stations)
        self.sat.add([-self.sat.new()])

    monkeypatch.setattr(line.Line, "require_way_in", too_strong)
    assert codes(finding_for(panel, proofs=tmp_path, force=True).faults) == ["cut-unjustified"]


def test_a_lying_inscription_fails_and_is_never_published(run, cases, tmp_path):
    file = cases / "lying-inscription.json"
    assert codes(next(audit(file)).faults) == ["inscription-false"]
    with pytest.raises(PuzzleError, match="says what no clue does"):
        to_entry(next(load(file)))
    for command in ["convert", "--to", "dataset"], ["convert", "--strip"], ["render", "-o", "book.pdf"]:
        done = run(*command, file)
        assert (done.returncode, done.stdout) == (2, "") and "inscriptions[0]" in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("text", "faults", "unchecked"),
    [
        ("The frog is somewhere west of the owl.", [], []),
        ("The owl is east of the frog", [], []),
        ("frog west of owl", [], []),
        ("The frog is east of the owl.", ["inscription-false"], []),
        ("The frog is next to the owl.", ["inscription-false"], []),
        ("The frog is somewhere west of the sun.", ["inscription-false"], []),
        ("Hush. The owl is somewhere west of the frog.", ["inscription-false"], []),
        ("Who croaks at dusk sees the night bird wake.", [], ["inscription-unread"]),
    ],
)
def test_a_setters_words_are_read_back_or_reported_as_unchecked(text, faults, unchecked):
    clues = [Clue("west_of", ("frog", "owl")), Clue("same_pad", ("sun", "#3"))]
    blocks = [["frog", "owl", "sun"]]
    finding = finding_for(Riddle("3x1", blocks, clues, [Inscription(text, (0,))], solution=blocks))
    assert (codes(finding.faults), codes(finding.unchecked)) == (faults, unchecked)
    assert ("inscriptions" in finding.checked) == (not faults and not unchecked)


def test_one_changed_word_fails_in_every_voice_and_on_odd_layouts():
    tried = 0
    for riddle in forgeries.riddles_in_every_voice(66):
        assert "inscriptions" in finding_for(riddle).checked
        for text, was, outcome in forgeries.outcomes(riddle, 2):
            assert outcome in ("inscription-false", "inscription-altered"), (text, was)
            tried += 1
    assert tried > 120


def test_new_words_for_a_generated_riddle_are_unchecked_and_no_fault():
    finding = finding_for(forgeries.altered(one("riddle"), 0, "Ask the wind, which has seen it all."))
    assert finding.passed and codes(finding.unchecked) == ["inscription-unread"]


@pytest.mark.parametrize("voice", ["plain", "cryptic", "everyday"])
def test_no_clue_is_worded_so_that_it_could_mean_other_pads(voice):
    for layout in "XX../XXXX", "XXX/X../X..":
        for item in generate("riddle", count=12, seed=1, layout=layout, voice=voice):
            assert not re.search("corner of the (pattern|map)|center|middle|opposite", item.puzzle.text())
    for item in generate("riddle", count=6, seed=1, layout="X.XX.X", voice=voice, kinds="west_of,between,same_row"):
        assert all(each.text.count("gap or no gap") == len(each.clues) for each in item.puzzle.inscriptions)


def test_a_setters_clue_about_an_irregular_layout_is_said_exactly():
    blocks, loose = [list("abcdef")], "The a is in a corner of the pattern."
    riddle = Riddle(["XX..", "XXXX"], blocks, [Clue("corner", ("a",))])
    assert "smallest rectangle that holds every pad" in " ".join(riddle.text().split())
    pinned = [Clue("same_pad", (name, f"#{pad}")) for pad, name in enumerate("abcdef", 1)]
    inscribed = replace(riddle, clues=(*riddle.clues, *pinned), inscriptions=[Inscription(loose, (0,))])
    assert codes(finding_for(replace(inscribed, solution=blocks)).unchecked) == ["inscription-unclear"]


def test_the_audit_says_how_many_clues_it_took_on_trust(run):
    record = to_record(one("witness"))
    count = len(record["clues"])
    assert finding_for(record).clues_on_trust == 0
    record["certificate"] |= {"minimal": "irredundant-but-fixed", "fixed": list(range(count)), "rivals": []}
    done = run("audit", "-", stdin=json.dumps(record))
    assert done.returncode == 0 and f"{count} of its {count} clues are marked as fixed" in done.stdout
    assert json.loads(run("audit", "-", "--json", stdin=json.dumps(record)).stdout)["clues_on_trust"] == count


@pytest.mark.parametrize("keep_origins", [True, False])
def test_a_world_with_false_levels_fails(keep_origins):
    def ziggurat():
        record = json.loads(json.dumps(make_world("ziggurat", seed=1).to_json()))
        for puzzle in [] if keep_origins else record["puzzles"]:
            del puzzle["origin"]
        return record, sorted((room for room in record["rooms"] if room.get("level")), key=lambda room: room["level"])

    record, rooms = ziggurat()
    assert finding_for(record).passed
    rooms[0]["out_of_depth"] = True
    assert codes(finding_for(record).faults) == ["level-astray"]
    record, rooms = ziggurat()
    low, high = rooms[0], next(room for room in rooms if room["level"] > rooms[0]["level"])
    low["level"], high["level"] = high["level"], low["level"]
    assert codes(finding_for(record).faults) == ["level-astray"] * 2


def test_a_datasets_answer_and_metadata_are_checked():
    item = next(generate("witness", seed=1, symbols="dots"))
    entry = to_entry(item.puzzle)
    assert "entry" in finding_for(entry).checked
    rival = " ".join(item.certificate["rivals"][0]["answer"])
    assert codes(finding_for(entry | {"answer": rival}).faults) == ["answer-false"]
    assert codes(finding_for(entry | {"metadata": entry["metadata"] | {"split": "x"}}).faults) == ["metadata-false"]
    assert codes(finding_for(entry | {"question": "Draw anything."}).unchecked) == ["question-unread"]


def test_a_false_score_to_reach_fails():
    (puzzle,) = loads("pieces: I2\ntarget_score: 7\nsolution: .AA\n1 2 3")
    assert codes(finding_for(puzzle).faults) == ["target-false"]


def test_kinds_about_the_bounding_box_are_said_exactly_where_they_are_asked_for():
    items = generate("riddle", count=6, seed=1, layout="XX../XXXX", voice="plain", kinds="corner,opposite,adjacent")
    texts = [
        each.text for item in items for each in item.puzzle.inscriptions if re.search("corner|opposite", each.text)
    ]
    assert texts and all("smallest rectangle that holds every pad" in text for text in texts)


@pytest.mark.parametrize(
    ("key", "change", "faults", "unchecked"),
    [
        ("trace", lambda trace: trace, [], []),
        ("trace", lambda trace: f"0. Guess.\n{trace}", [], ["trace-unread"]),
        ("trace", lambda trace: trace.rpartition(" ")[0], ["answer-false"], []),
        ("question", lambda question: f"{question} A dot is at 0,0.", [], ["question-unread"]),
        ("metadata", lambda metadata: metadata | {"grade": "expert"}, ["metadata-false"], []),
    ],
)
def test_a_datasets_question_trace_and_grade_are_checked(key, change, faults, unchecked):
    entry = to_entry(one("witness", size=3, difficulty="easy"), trace=True)
    finding = finding_for(entry | {key: change(entry[key])})
    assert (codes(finding.faults), codes(finding.unchecked)) == (faults, unchecked)


def test_the_audit_says_whether_it_wrote_a_proof_or_found_it(tmp_path):
    panel = one("witness")
    assert [finding_for(panel, proofs=tmp_path).proof_written for _ in range(2)] == [True, False]


def test_what_a_records_own_catalogue_says_is_taken_on_trust():
    theme = {"name": "pets", "who": "the {} keeper", "does": "keeps a {}", "does_not": "keeps no {}"}
    catalogue = {"themes": [theme | {"blocks": ["cat", "dog", "eel", "hen"]}]}
    assert codes(finding_for(one("riddle", layout="4x1", catalogue=catalogue)).unchecked) == ["catalogue-trusted"]


def test_a_short_sentence_about_a_corner_is_unclear_on_an_odd_layout():
    riddle = next(loads("riddle\nlayout: XX./XXX\nblocks: a, b, c, d, frog\ncorner: frog"))
    riddle = replace(riddle, inscriptions=(Inscription("The frog is in a corner.", (0,)),))
    assert codes(inscription_faults(riddle)) == ["inscription-unclear"]


def test_a_town_that_is_not_what_it_says_fails():
    town = make_world("town", seed=1, ziggurats=3, sites="random:20").to_json()
    (outer,) = (
        position
        for position, door in enumerate(town["doors"])
        if [room["ziggurat"] for room in town["rooms"] if room["id"] in door["between"] and "ziggurat" in room]
        == ["z1"]
    )
    unlocked = [{**door, "puzzle": None} if position == outer else door for position, door in enumerate(town["doors"])]
    for changes, cause in (
        ({"kind": "streets"}, "does not suit its kind"),
        ({"ziggurats": [each | {"secret": "the key"} for each in town["ziggurats"]]}, "share a secret"),
        ({"doors": unlocked}, "ziggurat's door has no puzzle"),
        ({"puzzles": [each | {"room": None} for each in town["puzzles"]]}, "no room to push blocks in"),
    ):
        assert any(cause in fault.message for fault in finding_for(town | changes).faults), cause


def test_verify_names_a_false_score_to_reach(run):
    done = run("verify", "-", stdin="pieces: L3 I2\ntarget_score: 999\n3 1 4\n1 5 9")
    assert done.returncode == 1 and "and not as stated" in done.stdout
