"""Wrong formulas for the ridge gradient and its closed form, as a student would type them."""

from reference.mistakes import mistake


@mistake("Your gradient leaves out the penalty.", hint="Differentiate λ/2 ‖θ‖² too.", code="lambda-ignored")
def gradient_lambda_ignored() -> str:
    return "X^T X theta - X^T Y"


@mistake("Your penalty term is twice too large.", hint="The ½ cancels the 2.", code="lambda-doubled")
def gradient_lambda_doubled() -> str:
    return "(2 lambda I + X^T X) theta - X^T Y"


@mistake("Your penalty term still has its ½.", hint="The gradient of ‖θ‖² is 2θ.", code="lambda-halved")
def gradient_lambda_halved() -> str:
    return "(lambda/2 I + X^T X) theta - X^T Y"


@mistake("The error term of your gradient has the wrong sign.", hint="The chain rule on Y − Xθ brings −Xᵀ.")
def gradient_chain_rule_sign() -> str:
    return "lambda theta + X^T (Y - X theta)"


@mistake("That is ordinary least squares.", hint="Keep λθ when you set ∇J = 0.", code="lambda-ignored")
def closed_form_lambda_ignored() -> str:
    return "inv(X^T X) X^T Y"


@mistake("Your formula has 2λ for λ.", hint="Both terms of J carry a ½.", code="lambda-doubled")
def closed_form_lambda_doubled() -> str:
    return "inv(2 lambda I + X^T X) X^T Y"


@mistake("Your formula has λ/2 for λ.", hint="The gradient of ‖θ‖² is 2θ.", code="lambda-halved")
def closed_form_lambda_halved() -> str:
    return "inv(lambda/2 I + X^T X) X^T Y"


@mistake("You subtracted λI from XᵀX.", hint="Check the signs in your gradient.", code="lambda-subtracted")
def closed_form_lambda_subtracted() -> str:
    return "inv(X^T X - lambda I) X^T Y"


@mistake("Your formula has no inverse.", hint="To solve Aθ = v, multiply by A⁻¹ on the left.")
def closed_form_inverse_left_out() -> str:
    return "(lambda I + X^T X) X^T Y"
