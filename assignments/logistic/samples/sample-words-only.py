"""A made-up student. Answers only the question in words."""

separable = """
The loss only tends to 0, so the weights never stop growing. A penalty makes that cost something.
"""
