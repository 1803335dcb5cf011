"""The wrong guesses that players make at each rule, written as rules, so that a panel can be shown to refute them."""
