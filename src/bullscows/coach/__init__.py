"""The coach, which reasons about clues as a person would.

It reasons in data. Only the last four files turn that data into words.

claims.py            yes-or-no statements about the secret, such as "5 is third", stored as bits
constraints.py       the one form of all that the coach knows, and the kinds of reason for it
techniques.py        the constraints that the rules and the clues set
reasoner.py          finding one thing after another, by the simplest technique that works
evidence.py          what is certain about the secret, found by trying every code
steps.py             the findings that are worth telling, in the order in which to tell them
shapes.py            instructions for building a good guess, which do not name the guess
hints.py             which step a hint explains, and what the grid beside the hint shows
facts.py             claims as short statements
reason_sentences.py  the reason for a step, in a sentence
sentences.py         steps in sentences
hint_sentences.py    hints in sentences
"""
