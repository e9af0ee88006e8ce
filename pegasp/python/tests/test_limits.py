"""Deep trees, and memory over many parses."""

import pytest
from support import posix, python

DEEP = {
    "sum": "'a' + '+a' * n",
    "calls": "'a' + '()' * n",
    "attributes": "'a' + '.b' * n",
    "signs": "'-' * n + 'a'",
    "brackets": "'[' * n + ']' * n",
    "lambdas": "'lambda:' * n + 'a'",
    "elifs": "'if a: b\\n' + 'elif a: b\\n' * n",
}


@pytest.mark.parametrize("shape", DEEP)
def test_deep_trees_never_crash(shape):
    script = f"""if True:
        import ast, gc, threading, pegasp

        def work():
            for n in (150, 100_000):
                try:
                    tree = pegasp.parse({DEEP[shape]}, optimize=1)
                except SyntaxError:
                    print("refused")
                    continue
                gc.collect()
                print(sum(1 for _ in ast.walk(tree)) > n)
                del tree

        threading.stack_size(2 << 20)
        threading.Thread(target=work).start()
    """
    assert python("-c", script).split() in (["True", "True"], ["True", "refused"])


@posix
def test_memory_stays_flat():
    script = r"""if True:
        import gc, resource, sys, warnings, pegasp
        warnings.simplefilter("ignore")

        def use(rounds):
            for n in range(rounds):
                for source in (f"f(x, {n}, 'a{n}')", "\n" * 300 + "'\\d'", f"({n} 1)", b"'\xff'"):
                    try:
                        pegasp.parse(source)
                    except SyntaxError:
                        pass
            gc.collect()
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            return sys.getallocatedblocks(), peak >> (10 if sys.platform == "darwin" else 0)

        before = use(500)
        print(*(late - early for early, late in zip(before, use(25_000))))
    """
    blocks, kilobytes = map(int, python("-c", script).split())
    assert blocks < 500
    assert kilobytes < 1024
