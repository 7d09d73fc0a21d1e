# %% [markdown]
# A made-up student. Answers the first questions and no more.

# %%
from fractions import Fraction

import numpy as np

X = np.array([[1, 0, 3, -1, 0, -3], [0, -1, 2, 0, 1, -2]])
y = np.array([1, 1, 1, -1, -1, -1])

# %%
alpha_star = [Fraction(0), Fraction(5, 3), 0, 0, 0, Fraction(1, 3)]

# %%
w_star = [1, -1]

# %%
support_vectors = "2 and 6"

# %%
on_margin = [1, 2, 3, 4, 5, 6]

# %%
margin = "1/sqrt(2)"

# %% [markdown]
# Sorry, I ran out of time for the rest.
