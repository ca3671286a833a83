"""What keeps slow work within bounds.

budget.py   how long a search may take
workers.py  other processes, to which work can be handed
"""
