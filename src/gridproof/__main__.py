"""The `gridproof` program."""

import gc


def main() -> None:
    gc.disable()  # Imports leave no garbage, and searching them for some slows a short run.
    from . import _cli

    gc.freeze()
    gc.enable()
    _cli.main()


if __name__ == "__main__":
    main()
