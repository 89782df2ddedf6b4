import errno
import subprocess
import threading

from ganbate.serving import workers


def test_a_worker_that_could_not_be_started_is_tried_again(monkeypatch, caplog):
    stopping, tries = threading.Event(), []

    def out_of_memory(command, **options):
        tries.append(command[-1])
        if len(tries) == 2:
            stopping.set()
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr(subprocess, "Popen", out_of_memory)
    workers._keep_running("worker", stopping)
    assert tries == ["worker", "worker"]
    assert "Cannot allocate memory" in caplog.text
