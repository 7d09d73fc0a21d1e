# %% [markdown]
# A made-up student. Does the arithmetic and none of the programming.

# %%
import numpy as np

X = np.array([[3, 5], [-2, -1], [0, 0], [1, 0]])
y = np.array([1, -1, -1, 1])
X_new = np.array([[4, 2], [-1, -3], [0.25, 0], [0.75, 0]])
y_new = np.array([-1, 1, -1, 1])
w, b, C = np.array([2, 3]), -1, 1

# %% [markdown]
# **Answer: score_table**
#
# | i | Score | Prediction |
# |---|---|---|
# | 1 | 20 | +1 |
# | 2 | −8 | −1 |
# | 3 | −1 | −1 |
# | 4 | 1 | +1 |

# %%
support_vectors = [(0, 0), (1, 0)]

# %%
margin = 0.277

# %%
# the closest pair is (0, 0) and (1, 0), so the boundary is x1 = 1/2
w_star = np.array([2, 0])

# %%
b_star = -1

# %% [markdown]
# ### Answer: xi_table
#
# | i | score | prediction | correct | ξ |
# |---|---|---|---|---|
# | 5 | 13 | +1 | No | 14 |
# | 6 | -12 | -1 | No | 13 |
# | 7 | -1/2 | -1 | Yes | 1/2 |
# | 8 | 1/2 | +1 | Yes | 1/2 |

# %%
objective = "69/2"

# %%
effect_of_c = "b"
