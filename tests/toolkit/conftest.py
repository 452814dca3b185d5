from tests.window.fixtures import app, collect_on_this_thread  # noqa: F401
