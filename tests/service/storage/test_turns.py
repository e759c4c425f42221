import threading
from concurrent.futures import ThreadPoolExecutor
from time import sleep

from recovered.service.storage import turns


def test_work_that_fits_its_turn_never_overlaps(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 60)
    line, inside, seen = turns.Turns(), [], []

    def work(number):
        with line.taken():
            inside.append(number)
            sleep(0.002)
            seen.append(len(inside))
            inside.remove(number)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(24)))
    assert seen == [1] * 24


def test_long_work_holds_nobody_up():
    line, done = turns.Turns(), threading.Event()

    def work():
        with line.taken():
            done.set()

    with line.taken():
        threading.Thread(target=work).start()
        assert done.wait(30)
