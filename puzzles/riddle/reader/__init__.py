"""Reading a logic puzzle as it is printed.

`sections` cuts the text into lists and sentences. For each clue, `mentions` finds the entries that it names, `scanner`
turns it into the tokens of `grammar.lark`, and `meaning` turns the parse into a clue, asking `orders` what "older" or
"third" is about. `reading` joins those steps.
"""
