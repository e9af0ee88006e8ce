"""`python -m pegasp.ast`, which is `python -m ast` with Pegasp's parser."""

from pegasp._helpers import REPLACED

if __name__ == "__main__":
    REPLACED["main"]()
