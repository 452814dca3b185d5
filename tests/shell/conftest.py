from tests.window.fixtures import app, collect_on_this_thread  # noqa: F401
from tests.window.small_lesson import wake_locks  # noqa: F401
