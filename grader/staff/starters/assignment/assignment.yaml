# yaml-language-server: $schema=../../schemas/assignment.json
title: Centring data
introduction: Your data are $x = <<x>>$.

questions:
  mean:
    kind: number
    prompt: Give the mean of $x$.
    answer: average
    mistakes: [not_divided]

  centred:
    kind: vector
    prompt: Subtract the mean from each entry of $x$.
    answer: minus_mean
    follows: minus_mean

  variance:
    kind: function
    points: 2
    prompt: Write `variance(x)`, which returns $\frac1n \sum_i (x_i - \bar x)^2$.
    parameters: [x]
    answer: mean_square
    cases: examples
    hidden: random_data
