import { check, isSolved, score } from "./check.js";
import { PuzzleError, readPack } from "./records.js";

export { check, isSolved, PuzzleError, readPack, score };
