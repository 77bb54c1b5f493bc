"""Changes of state.

Whoever books work holds the lock of a person in the project, their own or the worker's. Changing rates,
days or periods takes the locks of all of them, so it never meets a booking halfway.
"""
