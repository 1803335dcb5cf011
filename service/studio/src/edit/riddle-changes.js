// The edits that can be made to a riddle's record. Each returns what it would lose.

import { range } from "../../../kit/src/lists.js";
import { keepClues } from "./changes.js";

/** @import { Clue, Reading, RiddleRecord, Sentence } from "../types.js" */

/** @type {(record: RiddleRecord, keys: ("solution" | "room")[]) => string[]} */
function dropParts(record, keys) {
  const losses = keys
    .filter((key) => record[key])
    .map((key) => (key === "room" ? "the room, and its pushes" : "the intended answer"));
  for (const key of keys) delete record[key];
  return losses;
}

/**
 * Renames a block everywhere. An inscription that speaks of it only by an epithet would no longer be true, and goes.
 * @type {(record: RiddleRecord, old: string, name: string) => string[]}
 */
export function renameBlock(record, old, name) {
  /** @param {string} each */
  const renamed = (each) => (each === old ? name : each);
  const mention = new RegExp(
    `(?<![\\p{L}\\p{N}])${old.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\p{L}\\p{N}])`,
    "giu",
  );
  const { inscriptions = [], room, clues } = record;
  const isAbout = inscriptions.map((each) => each.clues.some((position) => clues[position].of?.includes(old)));
  const lost = inscriptions.filter((each, index) => isAbout[index] && !each.text.match(mention));
  record.inscriptions &&= inscriptions.flatMap((each, index) =>
    lost.includes(each) ? [] : { ...each, text: isAbout[index] ? each.text.replace(mention, () => name) : each.text },
  );
  record.blocks = record.blocks.map((names) => names.map(renamed));
  record.solution &&= record.solution.map((names) => names.map(renamed));
  for (const clue of clues) clue.of &&= clue.of.map(renamed);
  for (const push of room?.pushes ?? []) push.block = renamed(push.block);
  if (room)
    room.starts = Object.fromEntries(Object.entries(room.starts).map(([block, square]) => [renamed(block), square]));
  return lost.map(({ text }) => `the wording “${text}”. Its clue stays, in plain words`);
}

/**
 * Gives the riddle these blocks. Clues about a block or a pad that is gone go too.
 * @type {(record: RiddleRecord, blocks: string[][], reading: Reading) => string[]}
 */
export function setBlocks(record, blocks, { clues: texts }) {
  const operands = [...blocks.flat(), ...blocks[0].map((_, pad) => `#${pad + 1}`)];
  const stays = record.clues.map((clue) => (clue.of ?? []).every((name) => operands.includes(name)));
  const reworded = (record.inscriptions ?? []).filter(({ clues }) => clues.some((at) => !stays[at]));
  const losses = [
    ...record.blocks
      .flat()
      .filter((name) => !operands.includes(name))
      .map((name) => `the block “${name}”`),
    ...texts.filter((_, position) => !stays[position]).map((text) => `the clue “${text}”`),
    ...reworded.map(({ text }) => `the wording “${text}”`),
  ];
  keepClues(record, (position) => stays[position]);
  record.blocks = blocks;
  return [...losses, ...dropParts(record, ["solution", "room"])];
}

/**
 * Returns so many names that the riddle does not have yet.
 * @type {(record: RiddleRecord, count: number) => string[]}
 */
export function freshBlocks({ blocks }, count) {
  const names = range(blocks.flat().length + count).map((number) => `block ${number + 1}`);
  return names.filter((name) => !blocks.flat().includes(name)).slice(0, count);
}

/**
 * Changes the pads, of which there will be so many. Each set loses its last blocks, or gains some.
 * @type {(record: RiddleRecord, layout: string, pads: number, reading: Reading) => string[]}
 */
export function setLayout(record, layout, pads, reading) {
  const fresh = freshBlocks(record, pads * record.blocks.length);
  record.layout = layout;
  const blocks = record.blocks.map((names) => range(pads).map((pad) => names[pad] ?? String(fresh.shift())));
  return setBlocks(record, blocks, reading);
}

/**
 * Makes each sentence an inscription. Those are printed first, so one new one would otherwise change the order.
 * @type {(record: RiddleRecord, sentences: Sentence[]) => NonNullable<RiddleRecord["inscriptions"]>}
 */
function inscribed({ inscriptions = [], clues: all }, sentences) {
  const stated = inscriptions.flatMap(({ clues }) => clues);
  const plain = sentences.filter(({ clues }) => clues.every((position) => all[position] && !stated.includes(position)));
  return [...inscriptions, ...plain.map(({ text, clues }) => ({ text, clues }))];
}

/** @type {(record: RiddleRecord, clues: Clue[], text: string, sentences: Sentence[]) => void} */
export function addWordedClues(record, clues, text, sentences) {
  record.inscriptions = [
    ...inscribed(record, sentences),
    { text, clues: clues.map((_, index) => record.clues.length + index) },
  ];
  record.clues.push(...clues);
}

/**
 * Gives the clues at these positions other words; or with none, our own.
 * @type {(record: RiddleRecord, positions: number[], text: string, sentences: Sentence[]) => void}
 */
export function rewordClues(record, positions, text, sentences) {
  record.inscriptions = inscribed(record, sentences).flatMap((each) =>
    String(each.clues) !== String(positions) ? each : text ? { text, clues: positions } : [],
  );
}
