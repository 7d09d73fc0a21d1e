"""The bounds that keep the work on any input small."""

FORMULA_CHARACTERS = 1000  # with the words around it, but without definitions of macros
FORMULA_TOKENS = 300
DEPTH = 30
NESTED_SUMS = 5
NESTED_DERIVATIVES = 3
READINGS = 24
DIGITS = 100
NUMBER_BITS = 4096
NUMBER_EXPONENT = 400
POWER = 12
EXPANDED_TERMS = 400
DEGREE = 40

MACRO_USES = 2000
MACRO_CHARACTERS = 30_000
FIXED_SIZE = 8
TERM_DEPTH = 120  # once definitions and derivatives are written out
TERM_NODES = 1500
TERM_INDICES = 24
TERM_ENTRIES = 200_000  # the numbers that one evaluation computes, when every size is 4

DERIVATION_CHARACTERS = 8000
DERIVATION_SIDES = 60

PROOF_CHARACTERS = 8000
PROOF_STATEMENTS = 150
PROOF_WORK = 4000  # rules tried
