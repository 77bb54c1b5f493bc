"""Changes of state.

Locks are taken in one order: the project or the person, a chunk, its tasks by id. A task that is in no
chunk may be locked before the chunk that it joins, since nobody who holds that chunk can want it.
"""
