import contextlib
import os
import signal
import subprocess
import time

import psutil
import pytest

from shapecheck.batch.pool import Job, run_all, stream
from shapecheck.errors import InputError
from shapecheck.results import Result


def answers(task, items, limit=60, **settings):
    return run_all(task, items, lost=lambda _, why: why, limit=lambda _: limit, **settings)


@pytest.mark.parametrize("jobs", [1, 3])
def test_answers_keep_the_order_of_the_items(jobs):
    def task(item):
        time.sleep(0.02 * (item == 0))
        return item * item

    assert answers(task, range(7), jobs=jobs) == [0, 1, 4, 9, 16, 25, 36]


@pytest.mark.parametrize(
    ("mishap", "why"),
    [
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "died (Killed"),
        (lambda: os._exit(0), "died (exit status 0)"),
        (lambda: 1 // 0, "internal error: ZeroDivisionError"),
    ],
)
def test_a_mishap_costs_only_its_own_item(mishap, why):
    first, second, third = answers(lambda item: mishap() if item == 1 else item, range(3), jobs=1)
    assert (first, third) == (0, 2)
    assert why in second


def test_a_worker_that_ignores_its_limit_is_killed(tmp_path):
    def task(_):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        compiler = subprocess.Popen(["sleep", "600"], start_new_session=True)
        (tmp_path / "compiler").write_text(str(compiler.pid))
        (tmp_path / "pid").write_text(str(os.getpid()))
        time.sleep(600)

    (why,) = answers(task, [0], limit=0.5)
    assert "out of time" in why
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)
    with contextlib.suppress(psutil.NoSuchProcess):
        compiler = psutil.Process(int((tmp_path / "compiler").read_text()))
        assert not psutil.wait_procs([compiler], 1)[1] or compiler.status() == psutil.STATUS_ZOMBIE


def test_the_earliest_refusal_is_raised_whichever_comes_first():
    def task(item):
        time.sleep(0.1 * (item == 1))
        if item:
            raise InputError(f"item {item}")

    with pytest.raises(InputError, match="item 1"):
        answers(task, range(4), jobs=3)


def test_isolated_items_do_not_see_each_other():
    seen = []

    def task(item):
        seen.append(item)
        return len(seen)

    assert answers(task, range(3), jobs=1) == [1, 2, 3]
    assert answers(task, range(3), jobs=1, jobs_a_worker=1) == [1, 1, 1]
    assert answers(task, range(5), jobs=1, jobs_a_worker=2) == [1, 2, 1, 2, 1]


def test_a_job_may_give_way_to_further_jobs_and_work_is_read_only_as_needed():
    read = []

    def job(number):
        return Job(number, 60, str, lambda twice: [twice, job(twice)] if twice < 4 else [twice])

    def work():
        for item in (job(1), "between", job(5)):
            read.append(item)
            yield item

    answers = stream(lambda number: 2 * number, work(), jobs=1)
    assert (next(answers), len(read)) == (2, 1)
    assert list(answers) == [4, "between", 10]


def test_a_stopped_check_has_its_real_seconds():
    (result,) = stream(
        time.sleep, [Job(600, 0.2, lambda why: Result(name="f", verdict="unknown", detail=why))]
    )
    assert result.seconds >= 0.2


def test_an_interrupt_hands_on_the_answers_that_waited_behind_a_slow_job():
    def interrupt(done, _total):
        if done == 2:
            raise KeyboardInterrupt

    work = [Job(seconds, 60, str) for seconds in (600, 0, 0, 600)]
    answers = []
    with pytest.raises(KeyboardInterrupt):
        answers.extend(stream(time.sleep, work, jobs=2, progress=interrupt))
    assert answers == ["the run was stopped before this check finished", None, None]
