import time


def gauge() -> float:
    """The seconds of CPU that a fixed sum takes. A shared machine's speed comes and goes."""
    began = time.thread_time()
    sum(number * number for number in range(10_000))
    return time.thread_time() - began
