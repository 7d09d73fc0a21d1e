"""Wrong ways to compute scores, slacks and the soft-margin objective, and to choose C."""

from collections.abc import Sequence

import numpy as np

from reference.arrays import Matrix, Vector
from reference.hyperplanes import predict, slack
from reference.mistakes import mistake
from reference.svm import solve_svm


@mistake("Some of your ξ are negative.", hint="What does a point beyond the margin pay?")
def slack_not_clipped(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    return 1 - y * (X @ w + b)


@mistake("Your ξ leave out the label.", hint="Which side is the right one depends on yᵢ.")
def slack_label_left_out(X: Matrix, w: Vector, b: float) -> Vector:
    return np.maximum(0, 1 - (X @ w + b))


@mistake("Your ξ leave out b.", hint="The score is w·x + b.")
def slack_bias_left_out(X: Matrix, y: Vector, w: Vector) -> Vector:
    return slack(X, y, w)


@mistake("Your ξ add y·score to 1 where they should subtract it.", hint="Solve y·score ≥ 1 − ξ for ξ.")
def slack_sign_flipped(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    return np.maximum(0, 1 + y * (X @ w + b))


@mistake("Your ξ are divided by ‖w‖.", hint="Slack is measured in units of the score, not of distance.")
def slack_divided_by_norm(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    return slack(X, y, w, b) / float(np.linalg.norm(w))


@mistake("Your ξ use the distance to the boundary in place of the score.", hint="Do not divide by ‖w‖.")
def slack_from_distance(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    return np.maximum(0, 1 - y * (X @ w + b) / float(np.linalg.norm(w)))


@mistake(
    "You give ξ = 0 to points that are classified correctly but lie inside the margin.",
    hint="The constraint asks for y·score ≥ 1, not just for the right sign.",
)
def slack_zero_inside_margin(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    return np.where(predict(X, w, b) == y, 0.0, slack(X, y, w, b))


@mistake("Your ξ measure the way to the boundary, not to the margin.", hint="The target is y·score = 1.")
def slack_to_boundary(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    return np.maximum(0, -y * (X @ w + b))


@mistake("Your scores leave out b.", hint="The score is w·x + b.")
def score_bias_left_out(X: Matrix, w: Vector) -> dict[str, Vector]:
    return {"score": X @ w}


@mistake("Your scores are multiplied by the labels.", hint="The score is w·x + b, and needs no label.")
def score_times_label(X: Matrix, y: Vector, w: Vector, b: float) -> dict[str, Vector]:
    return {"score": y * (X @ w + b)}


@mistake(
    "You count the points inside the margin as misclassified.",
    hint="Only the sign of the score decides: 0 < ξ < 1 is still the right side of the boundary.",
)
def inside_margin_misclassified(X: Matrix, y: Vector, w: Vector, b: float) -> dict[str, Vector]:
    return {"correct": (slack(X, y, w, b) == 0).astype(float)}


@mistake(
    "Your `correct` column is the wrong way round.",
    hint="The text of the notes names the wrong pair as misclassified. Compare prediction with label.",
)
def misclassified_swapped(X: Matrix, y: Vector, w: Vector, b: float) -> dict[str, Vector]:
    return {"correct": (predict(X, w, b) != y).astype(float)}


@mistake("Your objective has ‖w‖² without the ½.", hint="It is ½‖w‖² + CΣξ.")
def objective_half_dropped(w: Vector, C: float, slacks: Vector) -> float:
    return float(w @ w + C * slacks.sum())


@mistake("Your objective has ‖w‖ where it needs ‖w‖².", hint="It is ½‖w‖² + CΣξ.")
def objective_norm_not_squared(w: Vector, C: float, slacks: Vector) -> float:
    return float(np.linalg.norm(w) / 2 + C * slacks.sum())


@mistake("You gave only the penalty CΣξ.", hint="The objective also pays for a narrow margin.")
def objective_penalty_only(C: float, slacks: Vector) -> float:
    return float(C * slacks.sum())


@mistake("Your objective counts b as part of w.", hint="The bias is not penalised.")
def objective_bias_penalised(w: Vector, b: float, C: float, slacks: Vector) -> float:
    return float((w @ w + b**2) / 2 + C * slacks.sum())


def _training_accuracy(X: Matrix, y: Vector, candidates: Sequence[float]) -> Vector:
    models = [solve_svm(X, y, C) for C in candidates]
    return np.array([np.mean(predict(X, model.w, model.b) == y) for model in models])


@mistake(
    "You chose the C that does best on the points it was trained on.",
    hint="Train without a fold, and score on that fold alone.",
)
def c_by_training_accuracy(X: Matrix, y: Vector, candidates: Sequence[float]) -> float:
    return float(candidates[int(_training_accuracy(X, y, candidates).argmax())])


def _is_worst(answer: float, candidates: Sequence[float], accuracy: Matrix) -> bool:
    worst = accuracy[:, 0] <= accuracy[:, 2].min()
    return bool(np.isclose(answer, np.asarray(candidates)[worst], atol=0).any())


@mistake(
    "You chose the C with the lowest accuracy.",
    hint="Maximise accuracy, or minimise error.",
    recognises=_is_worst,
)
def c_worst_chosen(candidates: Sequence[float], accuracy: Matrix) -> float:
    return float(candidates[int(accuracy[:, 1].argmin())])


@mistake("You returned the position of the best candidate.", hint="Return the value of C itself.")
def c_index_returned(accuracy: Matrix) -> float:
    return float(accuracy[:, 1].argmax())
