"""What the examples are tried on."""

from __future__ import annotations

import asyncio  # for `run`


class Box:
    def size(self, items):
        """Counts what is true."""

        def weigh(item):
            return 2 if item and item > 9 else 1

        return sum(weigh(item) for item in items if item)


async def main():
    try:
        print(Box().size([0, 1, 10]), Box.size.__doc__)
    except TypeError:
        match 1:
            case 1:
                pass
            case _:
                raise


asyncio.run(main())
