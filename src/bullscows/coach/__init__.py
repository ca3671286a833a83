"""Reasoning about clues as a person would. It works in data: only the last three files have words.

claims.py        yes-or-no statements about the secret, as bits
constraints.py   the one form of all that the coach knows, and the reasons for it
techniques.py    the constraints that the rules and the clues set
reasoner.py      finding one thing after another, by the simplest technique that works
evidence.py      what trying every code shows
steps.py         the findings that matter, in the order in which to tell them
shapes.py        how to build a good guess, without naming one
hints.py         which step a hint tells, and what its grid takes
facts.py         claims as short statements
sentences.py     steps in sentences
hint_sentences.py  hints in sentences
"""
