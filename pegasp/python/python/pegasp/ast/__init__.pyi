# isort: skip_file
# Of two imports of one name, some type checkers take the first and some the last.
from pegasp.ast._newer import *  # noqa: F403
from ast import *  # type: ignore[no-redef, assignment, unused-ignore]  # noqa: F403
from pegasp.ast._newer import *  # noqa: F403
