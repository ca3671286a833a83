"""The ways to play. Each takes a move, saves it, and says what happened.

The terminal and the browser both play through these. The solver and the coach are imported only
where they are called, so that a plain game starts without NumPy.
"""
