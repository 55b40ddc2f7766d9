import pytest
from werkzeug.exceptions import NotFound

from house.dashboard.jobs import MAX_FINISHED, State
from house.errors import InputError
from tests.browser import PATIENCE
from tests.dashboard.helpers import occupy


def test_jobs_run_one_at_a_time_in_order_and_a_cancelled_one_never_starts(jobs):
    running, ran = occupy(jobs), []
    waiting = [jobs.submit(lambda _, n=n: ran.append(n) or {"n": n}) for n in range(3)]
    assert [job.state for job in waiting] == [State.QUEUED] * 3
    jobs.cancel(waiting[1])
    jobs.cancel(running)
    jobs.wait(waiting[2], PATIENCE)
    assert ran == [0, 2]
    assert [job.result for job in waiting] == [{"n": 0}, None, {"n": 2}]


def test_a_job_cancelled_as_it_finishes_has_no_result(jobs):
    running = occupy(jobs)
    late = jobs.submit(lambda _: jobs.cancel(late) or {"stale": True})
    after = jobs.submit(lambda _: {})
    jobs.cancel(running)
    jobs.wait(after, PATIENCE)
    assert (late.state, late.result) == (State.CANCELLED, None)


@pytest.mark.parametrize(
    ("fault", "told"),
    [(InputError("too wide"), "too wide"), (MemoryError(), "memory"), (KeyError(), "terminal")],
)
def test_a_failed_job_says_why_and_the_next_still_runs(jobs, fault, told):
    def fail(_):
        raise fault

    failed, after = jobs.submit(fail), jobs.submit(lambda _: {})
    jobs.wait(after, PATIENCE)
    assert (failed.state, after.state) == (State.FAILED, State.DONE)
    assert told in failed.error


def test_only_the_latest_finished_jobs_are_kept(jobs):
    running = occupy(jobs)
    first, second, *_ = [jobs.record({}) for _ in range(MAX_FINISHED + 1)]
    assert [jobs.find(job.id) for job in (running, second)] == [running, second]
    with pytest.raises(NotFound):
        jobs.find(first.id)
