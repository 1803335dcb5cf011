// The module that `tables.py` writes into the bundle.

export interface Rules {
  line_through_pieces: boolean;
  shapeless_zero: boolean;
  negatives_overhang: boolean;
  eliminators_cancel: boolean;
  eliminated_are_mates: boolean;
  dot_colors: boolean;
}

/** Phrases, parted by "|": as usual, on one unbroken row, where the usual ones would mislead, and of a pad. */
export interface Wording {
  usual: string;
  ofLine?: string;
  exact?: string;
  ofPad?: string;
}

export interface Catalog {
  themes: { who?: string; does?: string; does_not?: string; blocks: (string | { name: string })[] }[];
}

export const RULE_SETS: Record<string, Rules>;
export const SYMBOL_KINDS: Record<string, { home: "cell" | "track" | "edge"; color: string | null; rule: string }>;
export const SYMBOL_COLORS: Record<string, string>;
export const DOT_FILLS: Record<string, string>;
/** For each rule of panels, the record of a small one that shows it. */
export const RULE_EXAMPLES: Record<string, { solution: string[] }>;
export const PIECE_TINTS: string[];
export const LAYOUTS: Record<string, string[]>;
export const PHRASES: Record<string, { arity: number; isUnordered: boolean; plain: Wording; everyday: Wording }>;
export const EVERYDAY: Catalog;
/** The everyday blocks that are carvings too. */
export const ALSO_CARVED: string[];
export const TOWARD_FIRST: Record<string, string>;
export const ON_A_ROW: Record<string, string>;
export const GRID_CUSTOM: string;
export const PLAYER_CSS: string;
