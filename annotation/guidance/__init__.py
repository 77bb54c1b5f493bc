"""What tells annotators how to label: the guidelines, their examples, and answers to questions."""
