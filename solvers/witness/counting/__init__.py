"""The encoding that decides panels with stars, pieces or eliminators, whose rules are mostly sums.

A proof is a plain CNF, and a stored one must still be rebuilt, so proofs keep to the encoding in the folder above.
"""
