"""Runs tests side by side, and keeps the developer's own files out of them.

Tests that play in real time mostly wait, so there are more workers than cores. But a host needs
a whole core in bursts, so those tests go first, in one queue for each core. A worker that takes any
other test lowers its priority, so that a busy test never makes a real-time one drop sound. One
that needs the machine to itself goes last. The rest are shared out by file, so that what a file's
tests have in common, such as a model or a table, is made only once.
"""

import fcntl
import gc
import os

import pytest

CORES = len(os.sched_getaffinity(0))
BROWSER_SECONDS = 5
MOST_WORKERS = 12
NICENESS = 10
OBJECTS_PER_COLLECTION = 50_000  # At Python's own 700, an eighth of the time goes on garbage.


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="add the long parties and larger samples")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    if all("::" in name for name in config.args):
        return 0
    wanted = CORES if "not slow" in config.option.markexpr else 2 * CORES + 1
    return min(wanted, MOST_WORKERS)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    from xdist.scheduler import LoadGroupScheduling

    class ByGroupOrFile(LoadGroupScheduling):
        def _split_scope(self, nodeid):
            return super()._split_scope(nodeid).partition("::")[0]

    return ByGroupOrFile(config, log)


def pytest_configure():
    gc.set_threshold(OBJECTS_PER_COLLECTION)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Workers take turns at each file, so that on a first run only one of them compiles it."""
    if not isinstance(collector, pytest.Module):
        return (yield)
    with collector.path.open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return (yield)


@pytest.hookimpl(tryfirst=True)  # Older releases of xdist read the groups in this hook too.
def pytest_collection_modifyitems(config, items):
    if not config.option.long:
        long = [item for item in items if item.get_closest_marker("long")]
        config.hook.pytest_deselected(items=long)
        items[:] = [item for item in items if not item.get_closest_marker("long")]
    if _is_worker(config):
        items.sort(key=lambda item: (-_real_seconds(item), not item.get_closest_marker("slow")))
        items.sort(key=lambda item: bool(item.get_closest_marker("alone")))
        _queue_real_time(items)


def pytest_collection_finish():
    gc.freeze()


def _queue_real_time(items):
    """Each joins the shortest queue. xdist gives a whole group to one worker."""
    lengths = [0] * CORES
    queued = [i for i in items if _real_seconds(i) and not i.get_closest_marker("alone")]
    for item in (item for item in items if item.get_closest_marker("alone")):
        item.add_marker(pytest.mark.xdist_group("alone"))
    for item in sorted(queued, key=_drives_chromium, reverse=True):
        queue = 0 if _drives_chromium(item) else lengths.index(min(lengths))
        lengths[queue] += _real_seconds(item)
        item.add_marker(pytest.mark.xdist_group(f"real-time-{queue}"))


def _drives_chromium(item):
    """It doesn't keep a worker's low priority, so two at once would starve every other test."""
    return "browser" in item.fixturenames


def pytest_runtest_setup(item):
    if _is_worker(item.config) and not _real_seconds(item):
        os.nice(max(0, NICENESS - os.nice(0)))


def _is_worker(config):
    return hasattr(config, "workerinput")


def _real_seconds(item):
    if marker := item.get_closest_marker("realtime"):
        return marker.kwargs["seconds"]
    return BROWSER_SECONDS if _drives_chromium(item) else 0


@pytest.fixture(autouse=True)
def share_of_the_machine(request):
    alone = request.node.get_closest_marker("alone")
    with request.config.inipath.open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        yield
        fcntl.flock(lock, fcntl.LOCK_UN)  # A forked child may still have the file open.


@pytest.fixture(scope="session", autouse=True)
def own_home(tmp_path_factory):
    """Without the setting, a command run from a checkout would use the checkout's models."""
    home = tmp_path_factory.mktemp("home")
    settings = home / "config/party-host/config.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text(f"[folders]\nmodels = '{home / 'models'}'\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(home / "config"))
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        patch.setenv("PARTY_HOST_STRICT", "1")  # A fault in a game is raised, not survived.
        yield
