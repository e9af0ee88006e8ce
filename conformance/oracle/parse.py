"""What ast.parse gives."""

import ast

from protocol import Case, outcome


def tree_or_error(case: Case) -> str | None:
    tree, findings = outcome(case.parse)
    if tree is None:
        return findings
    try:
        return f"{findings}{ast.dump(tree, include_attributes=True)}\n"
    except ValueError:
        # An integer has too many digits to print.
        return None
