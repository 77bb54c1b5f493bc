"""Changes of state, under the locks that `labeling.services` lays down.

A function that may accept labels, or take acceptance back, returns the ids of the tasks concerned, and its
caller settles their pay in the same transaction.
"""
