from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from types import SimpleNamespace

import pytest

from charsheet.hosting import request_queue


@pytest.fixture
def behind_another(monkeypatch):
    """Sends a request while an earlier one is being served. Gives it, and what ends the first."""
    monkeypatch.setattr(request_queue, "connection", SimpleNamespace(vendor="sqlite"))
    begun, finish = Event(), Event()

    def serve(request):
        if request == "first":
            begun.set()
            finish.wait(30)
        return request

    def send(quick_seconds):
        monkeypatch.setattr(request_queue, "QUICK_SECONDS", quick_seconds)
        gate = request_queue.RequestQueue(serve)
        pool.submit(gate, "first")
        begun.wait(30)
        return pool.submit(gate, "second"), finish

    with ThreadPoolExecutor(2) as pool:
        yield send
        finish.set()


def test_a_request_waits_for_a_quick_one(behind_another):
    second, finish = behind_another(quick_seconds=60)
    assert wait([second], timeout=0.1).not_done
    finish.set()
    assert second.result(10) == "second"


def test_nobody_waits_for_a_slow_request(behind_another):
    second, _ = behind_another(quick_seconds=0.01)
    assert second.result(10) == "second"
