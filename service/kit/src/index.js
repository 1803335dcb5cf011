import { check, isSolved, score } from "./check.js";
import { PuzzlePlayer } from "./player/element.js";
import { PuzzleError, readPack } from "./records.js";

export { check, isSolved, PuzzleError, PuzzlePlayer, readPack, score };
