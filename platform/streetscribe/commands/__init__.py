"""One module for each command, with a `run(arguments)`.

Django's models can be imported only once `site.start()` has run, so commands import them inside `run`.
"""
