"""Measure and end everything that a worker has started, on any system."""

import contextlib
import os
from collections.abc import Iterable

import psutil


def family(process: psutil.Process) -> list[psutil.Process]:
    """A process and its descendants. Once it has ended, its number may be a stranger's."""
    try:
        return [*process.children(recursive=True), process] if process.is_running() else []
    except psutil.Error:
        return []


def memoryOf(processes: list[psutil.Process]) -> int:
    """The bytes that some processes hold."""
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def killAll(worker: psutil.Process, mark: str, seen: Iterable[psutil.Process] = ()) -> None:
    """End a worker's processes. One that has left its family still has its inherited mark."""
    marked = [
        process
        for process in psutil.process_iter(["environ"])
        if (process.info["environ"] or {}).get("MLCOURSE_RUN") == mark
    ]
    for process in sorted({*seen, *marked, *family(worker)}, key=lambda x: x.pid == os.getpid()):
        with contextlib.suppress(psutil.Error):
            process.kill()
