"""`python -m reference` shows the course's proofs and worked examples as they are checked."""

import sys
from collections.abc import Iterable

from reference.examples import EXAMPLES
from reference.proofs import PROOFS
from reference.proofs.narration import narrated

TITLES = {
    "lemma_1": "Lemma 1",
    "lemma_2_by_eigenvector": "Lemma 2, by an eigenvector",
    "lemma_2_by_determinant": "Lemma 2, by the determinant",
    "theorem_1": "Theorem 1",
    "gradient": "The gradient",
    "closed_form": "The closed form",
    "dual": "The dual",
}


def main() -> int:
    print("Proofs, checked with sympy for every n and d: X is n×d, A is d×d, and v and z are in Rᵈ.")
    passed = [_shows(f"{TITLES[name]}. ", narrated(proof)) for name, proof in PROOFS.items()]
    passed += [_shows(f"Example {number}. ", example()) for number, example in enumerate(EXAMPLES, 1)]
    failed = passed.count(False)
    print(f"\n{failed} of these {len(passed)} FAILED." if failed else f"\nAll {len(passed)} hold.")
    return int(failed > 0)


def _shows(title: str, lines: Iterable[str]) -> bool:
    print(f"\n{title}", end="")
    try:
        for line in lines:
            print(line)
    except (ValueError, ArithmeticError) as error:
        print(f"  ✗ {error}")
        return False
    return True


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    sys.exit(main())
