from celery.beat import Scheduler


class SleepingScheduler(Scheduler):
    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms early for every task, and spins until it is due."""
        return n
