"""The encodings of the kinds of clue, and the orders in which they are used."""

from puzzlesmith.puzzles.witness.clue import Clue

from .symbol_encoding import PlainEncoding
from .symbols.breaks import BreakEncoding
from .symbols.custom import CustomEncoding
from .symbols.dots import DotEncoding
from .symbols.eliminators import EliminatorEncoding
from .symbols.squares import SquareEncoding
from .symbols.stars import StarEncoding
from .symbols.tiles import TileEncoding
from .symbols.triangles import TriangleEncoding

PLAIN = BreakEncoding(), DotEncoding(), TriangleEncoding(), SquareEncoding()
IN_WINDOWS: dict[type[Clue], PlainEncoding] = {encoding.clue: encoding for encoding in PLAIN}
STARS, TILES, CUSTOM = StarEncoding(), TileEncoding(), CustomEncoding()
ELIMINATORS = EliminatorEncoding((*PLAIN, STARS, TILES, CUSTOM))

BY_RANK = (*PLAIN, STARS, TILES, CUSTOM, ELIMINATORS)
# The order of the clauses decides which lines the solver finds first, and so what a seed gives, and stored proofs.
CLAUSE_ORDER = (*PLAIN, ELIMINATORS, TILES, STARS, CUSTOM)
