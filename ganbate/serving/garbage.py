import gc


def collect_less() -> None:
    """Call once a process has started. A full collection halts every table that it serves."""
    # What is loaded by now stays for good.
    gc.freeze()
    gc.set_threshold(10_000, 5, 20)
