"""A count dealt out in parts to threads, processes or other machines."""

from collections.abc import Callable
from concurrent import futures

REPORT_SECONDS = 0.05

Tick = Callable[[float], None]  # told each share of a search as it is finished


class Parts:
    """Threads share `done` and `stopped` with the caller. Other workers only get a copy."""

    def __init__(self, count: Callable[[Tick, int, int], int], parts: int) -> None:
        self.count, self.parts = count, parts
        self.done = [0.0] * parts
        self.stopped = False

    def count_one(self, part: int) -> int:
        def tick(share: float) -> None:
            if self.stopped:
                raise futures.CancelledError
            self.done[part] += share

        return self.count(tick, part, self.parts)

    def total(self, executor: futures.Executor, tick: Tick) -> int:
        """Count every part on `executor`. Only this thread calls `tick`."""
        tasks = []
        counts: dict[int, int] = {}
        told = 0.0
        try:
            for part in range(self.parts):
                tasks.append(executor.submit(self.count_one, part))
                tick(0)
            while len(counts) < self.parts:
                futures.wait(tasks, REPORT_SECONDS, futures.FIRST_EXCEPTION)
                counts = {part: task.result() for part, task in enumerate(tasks) if task.done()}
                done = sum(1 if part in counts else share for part, share in enumerate(self.done))
                tick((done - told) / self.parts)
                told = done
            return sum(counts.values())
        finally:
            self.stopped = True
            for task in tasks:
                task.cancel()
