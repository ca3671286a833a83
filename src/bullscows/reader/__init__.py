"""Reading what people type and paste.

vocabulary.py, tokens.py, colours.py   what words mean, and finding them
scores.py, claims.py                   making a score of them
lines.py                               the guess beside that score
cluefile.py                            accounting for every line of a text, with tables.py,
                                       logs.py, transcript.py, prose.py, legends.py and players.py
choice.py                              rules as a person asks for them
clues.py                               the clues of one input together; what callers use
"""
