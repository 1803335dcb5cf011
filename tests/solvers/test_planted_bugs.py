"""The comparisons that catch a bug in the clauses; and, for the simpler rules, that they do catch one."""

from samples.random_panels import odd_panels, random_panel
from samples.random_riddles import random_riddle
from trials import mutants, operator_mutants

from puzzlesmith.generators.witness.plain import listed_pruning


def test_rare_panels_and_switched_clues_agree_with_the_checker():
    assert [index for index, case in enumerate(mutants.special_cases()) if not case()] == []


def test_cpsat_agrees_on_rare_panels():
    assert [index for index, case in enumerate(mutants.special_cpsat_cases()) if not case()] == []


def test_a_clause_that_is_dropped_or_too_strong_is_caught():
    panels = [*list(odd_panels()) * 4, *map(random_panel, range(120))]
    cases = [
        mutants.subsets_agree(each, seed, disabled) for seed, each in enumerate(panels) for disabled in (True, False)
    ]
    riddles = [mutants.counts_agree(random_riddle(seed), "sat", 300) for seed in range(20)]
    simpler = "breaks", "dots", "triangles", "squares", "stars"
    found = [
        *mutants.outcomes("sat", cases, tuple(f"witness/symbols/{kind}.add_clauses" for kind in simpler)),
        *mutants.outcomes("sat", riddles, "riddle/encoding.require"),
    ]
    assert len(found) > 20 and [each for each in found if each[2] != "caught"] == []


def test_a_bug_in_a_window_or_a_listed_tiling_is_caught():
    sites = "witness/windows/window.add_degrees", "witness/windows/window.layer", "witness/listed_tilings"
    found = list(mutants.outcomes("pruning", mutants.pruning_cases(60), sites))
    assert len(found) > 15 and [each for each in found if each[2] != "caught"] == []


def test_the_checkers_quick_test_agrees_with_its_full_judgment():
    assert [index for index, case in enumerate(operator_mutants.quick_test_cases(200)) if not case()] == []


def test_a_changed_operator_in_pruning_by_a_listing_is_caught():
    functions = listed_pruning.steps_to_one_line, listed_pruning.needed_among
    found = list(operator_mutants.outcomes(functions, operator_mutants.listing_cases(15)))
    assert len(found) > 8 and [each for each in found if each[1] == "MISSED"] == []
