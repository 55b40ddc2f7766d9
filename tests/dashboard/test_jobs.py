import pytest
from werkzeug.exceptions import NotFound

from house.dashboard.jobs import MAX_FINISHED
from house.errors import InputError
from tests.browser import PATIENCE
from tests.dashboard.helpers import occupy


def test_jobs_run_one_at_a_time_in_order_and_a_cancelled_one_never_starts(jobs):
    running, ran = occupy(jobs), []
    waiting = [jobs.submit(lambda _, n=n: ran.append(n) or {"n": n}) for n in range(3)]
    assert [jobs.describe(job)["state"] for job in (running, *waiting)] == [
        "running",
        *["queued"] * 3,
    ]
    jobs.find(waiting[1]).cancel()
    jobs.find(running).cancel()
    results = [jobs.describe(job, PATIENCE)["result"] for job in waiting]
    assert (ran, results) == ([0, 2], [{"n": 0}, None, {"n": 2}])


def test_a_job_cancelled_as_it_finishes_has_no_result_but_a_finished_one_keeps_it(jobs):
    running = occupy(jobs)
    late = jobs.submit(lambda _: jobs.find(late).cancel() or {"stale": True})
    after = jobs.submit(lambda _: {"fresh": True})
    jobs.find(running).cancel()
    jobs.describe(after, PATIENCE)
    jobs.find(after).cancel()
    told = [jobs.describe(job) for job in (late, after)]
    assert [(job["state"], job["result"]) for job in told] == [
        ("cancelled", None),
        ("done", {"fresh": True}),
    ]


@pytest.mark.parametrize(
    ("fault", "told"),
    [(InputError("too wide"), "too wide"), (MemoryError(), "memory"), (KeyError(), "terminal")],
)
def test_a_failed_job_says_why_and_the_next_still_runs(jobs, caplog, fault, told):
    def fail(_):
        raise fault

    running, failed, after = occupy(jobs), jobs.submit(fail), jobs.submit(lambda _: {})
    jobs.find(running).cancel()
    assert jobs.describe(after, PATIENCE)["state"] == "done"
    assert jobs.describe(failed)["state"] == "failed"
    assert told in jobs.describe(failed)["error"]
    assert ("KeyError" in caplog.text) == (told == "terminal")


def test_only_the_latest_finished_jobs_are_kept(jobs):
    running = occupy(jobs)
    first, second, *_ = [jobs.record({}) for _ in range(MAX_FINISHED + 1)]
    assert [jobs.describe(job)["state"] for job in (running, second)] == ["running", "done"]
    with pytest.raises(NotFound):
        jobs.find(first)
