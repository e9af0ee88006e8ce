"""What ast.parse gives."""

import ast
import json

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


def error_text(case: Case) -> str | None:
    try:
        case.parse()
    except SyntaxError as error:
        return json.dumps(error.text, ensure_ascii=False) + "\n"
    except ValueError:
        pass
    return None
