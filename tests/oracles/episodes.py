"""Playing an environment from the facts in an explanation's steps, never from the solution that it states."""

import gymnasium

from puzzlesmith.solvers import explain

FOR_EXPLAINING = [
    ("Panel", {"size": "3x3"}),
    ("Panel", {"symmetry": "xy"}),
    ("Panel", {"size": "4x2", "pillar": True}),
    ("Panel", {"board": "streets", "cells": 6}),
    ("Panel", {"size": "3x3", "starts": "bottom-left,top-left", "ends": ["top-right", "3,6"]}),
    ("Riddle", {"layout": "3x2"}),
    ("Riddle", {"layout": "3x1", "sets": 3}),
    ("Riddle", {"layout": "cross", "room": True}),
    ("Riddle", {"categories": 3, "items": 4}),
    ("NumberPuzzle", {}),
    ("NumberPuzzle", {"size": "4x3", "naive": True, "turn": False}),
]


def make(name, **options):
    return gymnasium.make(f"puzzlesmith.generators.environments:puzzlesmith/{name}-v0", **options).unwrapped


def play(env, actions):
    """Return the rewards and the last info. Each move must be legal, and only the last may end the episode."""
    rewards = []
    for number, action in enumerate(actions, 1):
        assert env.action_masks()[action]
        observation, reward, is_over, _, info = env.step(action)
        assert observation in env.observation_space and is_over == (number == len(actions))
        rewards.append(reward)
    return rewards, info


def explained_actions(env):
    """Return the actions that the steps call for, in an episode that has just begun."""
    puzzle = env.puzzle
    steps = explain(puzzle).steps
    facts = list(dict.fromkeys(f for step in steps for f in (*step.facts, *step.consequences) if f.holds))
    if puzzle.family == "witness":
        return env.actions_for(next(lines_along(puzzle, facts)))
    actions = {move: action for action, move in env.legal_moves().items()}
    if puzzle.family == "polyomino":
        return [*(actions[f"{what} on {at}"] for what, at, _ in facts), actions["stop"]]
    moves = (move for what, at, _ in facts for move in (f"{what} on {at}", f"{at} with {what}"))
    return [actions[move] for move in moves if move in actions]


def lines_along(panel, facts):
    """Yield each line from a start to an end that draws just the edges in the facts. Its twin may draw half."""
    geometry = panel.geometry
    edges = {geometry.spot[at] for what, at, _ in facts if what == "line"}
    todo = [[start] for start in panel.start_spots]
    for path in todo:
        covered = {*path, *(panel.mirror[spot] for spot in path if panel.mirror)}
        if path[-1] in panel.end_spots and covered.intersection(geometry.edges) == edges:
            yield [geometry.names[spot] for spot in path]
        nexts = geometry.ends.get(path[-1]) or edges.intersection(geometry.touching[path[-1]])
        todo += [[*path, spot] for spot in nexts if spot not in path]
