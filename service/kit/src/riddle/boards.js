// Playing a riddle on its pads, and a logic grid on its cross-off grid.

import { html, svg } from "../player/dom.js";
import { GRID_CUSTOM } from "../tables.js";
import { crossOff, staircaseOf } from "./cross-off.js";
import { inscriptionList } from "./inscriptions.js";
import { padFloor } from "./pads.js";
import { peopleOf } from "./sentences.js";
import { restoredWork, Worksheet } from "./worksheet.js";

/** @import { Board, Fact, Rule, Seat } from "../player/types.js" */
/** @import { Riddle } from "./riddle.js" */
/** @import { Work } from "./worksheet.js" */

export const CROSS_OFF_CONTROLS =
  "In the grid, pick a box once to cross it off, twice to tick it, and again to clear it; or use the arrows, X and O." +
  " Tick a clue when you are done with it.";

/** @param {string} entry */
export const entryLabel = (entry) => entry.replace(/^#(?=\d+$)/, "");

/**
 * Returns a small picture of boxes with these signs in them, row by row.
 * @param {string[]} rows
 */
export function signsPicture(rows) {
  const boxes = rows.flatMap((row, y) =>
    [...row].flatMap((sign, x) => [
      svg("rect", { x: 20 * x + 1, y: 20 * y + 1, width: 18, height: 18, rx: 3 }),
      svg("text", { x: 20 * x + 10, y: 20 * y + 15 }, sign),
    ]),
  );
  return svg(
    "svg",
    { class: "signs", viewBox: `0 0 ${20 * rows[0].length} ${20 * rows.length}`, "aria-hidden": true },
    boxes,
  );
}

/** @type {(riddle: Riddle, printed: {text: string}[]) => Rule[]} */
export function riddleRules(riddle, printed) {
  const { grid, blocks, layout } = riddle;
  const picture = signsPicture(["✗✓✗", "✓✗✗"]);
  if (grid) {
    const hasCustom = printed.some(({ text }) => /\b(n?either|nor)\b/i.test(text));
    const text = `Each entry goes with just one ${grid.row ? "place" : "entry of every other list"}. Make every clue true.`;
    return [
      { name: "The aim", text, picture },
      ...(hasCustom ? [{ name: "Either and neither", text: GRID_CUSTOM }] : []),
    ];
  }
  const [thing, place] = peopleOf(riddle) ? ["entry", "in each house"] : ["block", "on each pad"];
  const text = `Put one ${thing}${blocks.length > 1 ? " of each set" : ""} ${place}, so that every clue is true.`;
  const compass = `North is up, and west is left.${layout.height > 1 ? " Pads are next to each other only if they share a side." : ""}`;
  return [
    { name: "The aim", text, picture },
    { name: "Directions", text: compass, picture: signsPicture([" N ", "W E"]) },
  ];
}

/**
 * Returns the part of a board that every riddle has.
 * @template {Work} State
 * @param {Worksheet<State>} sheet
 * @param {() => void} after is called after a mark
 */
export function worksheetParts(sheet, after) {
  const list = inscriptionList(sheet.riddle, (index) => sheet.tick(index));
  /** @param {[string, string, boolean | null][]} marks */
  const mark = (marks) => {
    sheet.mark(marks);
    after();
  };
  /** @param {Fact} fact */
  function shows([what, at, holds]) {
    const sign = sheet.signs()(what, at);
    const isYetToPlace = holds && sheet.riddle.pads.includes(at) && sign?.isImplied;
    return sign?.holds === holds && !isYetToPlace;
  }
  /** Returns every match of two entries that the grid shows, whether the player ticked it or it follows. */
  const implied = () =>
    [...sheet.groups()].flatMap(([what, group]) =>
      group
        .filter((at) => what < at && ![what, at].some((each) => sheet.riddle.pads.includes(each)))
        .map((at) => /** @type {Fact} */ ([what, at, true])),
    );
  return {
    list,
    mark,
    /** @param {Parameters<typeof crossOff>[0]} lists */
    gridOf: (lists) => crossOff(lists, entryLabel, (one, other, holds) => mark([[one, other, holds]])),
    common: {
      shows,
      clues: list.node,
      tell: list.tell,
      history: sheet.history,
      rules: riddleRules(sheet.riddle, list.printed),
      // Only a logic grid's hints know of matches between two entries.
      facts: () =>
        sheet.riddle.grid
          ? [...sheet.facts(), ...implied()]
          : sheet.facts().filter(([, at]) => sheet.riddle.pads.includes(at)),
      /** @param {Fact[]} facts */
      take: (facts) => mark(facts.filter((fact) => !shows(fact))),
    },
  };
}

/** @type {(riddle: Riddle, seat: Seat) => Board} */
export function padBoard(riddle, seat) {
  const { entries, pads, grid } = riddle;
  const sheet = new Worksheet(riddle, seat, (saved) => restoredWork(riddle, saved));
  const { list, mark, gridOf, common } = worksheetParts(
    sheet,
    () => sheet.history.state.moves.flat().includes(null) || seat.submit(),
  );
  const floor = padFloor(riddle, entryLabel, (block, pad) => {
    const own = sheet.history.state.moves[Number(sheet.listOf.get(block))];
    const from = pads[own.indexOf(block)];
    if (pad === null) return from && mark([[block, from, null]]);
    const swapped = from ? own[pad] : null;
    mark([[block, pads[pad], true], ...(swapped ? [/** @type {Fact} */ ([swapped, from, true])] : [])]);
  });
  const grids = entries.map((own) => gridOf({ rows: [own], columns: [pads] }));
  const pairs = entries.length > 1 && gridOf(staircaseOf(entries));
  const more = pairs && html("details", {}, html("summary", {}, "Match the lists with each other"), pairs.node);
  const heading = grid ? grid.story : "";
  const ends = grid?.row ? `1 is the ${grid.row.first}.` : riddle.layout.height > 1 ? "▲ north" : "◀ west · east ▶";
  return {
    ...common,
    node: html(
      "div",
      { class: "riddle" },
      heading && html("p", { class: "story" }, heading),
      html("p", { class: "compass" }, ends),
      floor.node,
      html(
        "div",
        { class: "grids" },
        grids.map((each) => each.node),
      ),
      more,
    ),
    controls: `Pick a name and then its place, or drag it there. Pick a placed one twice to take it back. ${CROSS_OFF_CONTROLS}`,
    answer: () => sheet.history.state.moves.map((own) => own.map((block) => block ?? "")),
    draw(marks, faults) {
      const [{ moves, ticks }, signs] = [sheet.history.state, sheet.signs()];
      floor.draw(moves, marks, faults);
      list.draw(ticks, marks, faults);
      for (const each of pairs ? [...grids, pairs] : grids) each.draw(signs, marks);
      if (more && pairs && pairs.node.querySelector(".found, .rival")) more.open = true;
    },
  };
}

/** @type {(riddle: Riddle, seat: Seat) => Board} */
export function gridBoard(riddle, seat) {
  const { entries, grid } = riddle;
  const sheet = new Worksheet(riddle, seat, (saved) => restoredWork(riddle, saved));
  /** Returns each list in the order of the first, with "" where the ticks give no entry, or more than one. */
  function answer() {
    const groups = sheet.groups();
    return entries.map((own) =>
      entries[0].map((first) => {
        const found = own.filter((entry) => groups.get(first)?.includes(entry));
        return found.length === 1 ? found[0] : "";
      }),
    );
  }
  const { list, gridOf, common } = worksheetParts(sheet, () => {
    if (!answer().flat().includes("")) seat.submit();
    else if (answer()[0].includes("")) seat.say("Some of your ticks contradict each other.");
  });
  const boxes = gridOf(staircaseOf(entries));
  const summary = html("tbody");
  const names = [...(grid?.axes.keys() ?? [])].map((name) => html("th", { scope: "col" }, name));
  const table = html(
    "table",
    { class: "answers", "aria-label": "Your answer" },
    html("thead", {}, html("tr", {}, names)),
    summary,
  );
  return {
    ...common,
    answer,
    node: html(
      "div",
      { class: "riddle" },
      grid?.story && html("p", { class: "story" }, grid.story),
      boxes.node,
      html("div", { class: "scroll" }, table),
    ),
    controls: CROSS_OFF_CONTROLS,
    draw(marks, faults) {
      const lists = answer();
      /** @type {(first: string, index: number) => HTMLElement} */
      const row = (first, index) =>
        html(
          "tr",
          {},
          lists.map((own, set) => html("td", {}, set ? own[index] : first)),
        );
      summary.replaceChildren(...entries[0].map(row));
      boxes.draw(sheet.signs(), marks);
      list.draw(sheet.history.state.ticks, marks, faults);
    },
  };
}
