import errno
import os

import pytest

from gui.model.errors import Cancelled, UserError
from gui.services.atomic import replacing


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "work.csv"
    path.write_text("old")
    return path


def test_the_old_file_stays_until_the_new_one_is_whole(old):
    with replacing(old) as temporary:
        temporary.write_text("new")
        assert (temporary.parent, temporary.suffix, old.read_text()) == (old.parent, ".csv", "old")
    assert (old.read_text(), list(old.parent.iterdir())) == ("new", [old])


@pytest.mark.parametrize(
    ("failure", "raised", "cause"),
    [
        (OSError(errno.ENOSPC, "No space left"), UserError, "No space"),
        (Cancelled(), Cancelled, None),
    ],
)
def test_a_failure_leaves_the_old_file_and_nothing_else(old, failure, raised, cause):
    with pytest.raises(raised, match=cause), replacing(old) as temporary:
        temporary.write_text("half")
        raise failure
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


@pytest.mark.parametrize(("name", "cause"), [("absent/a.csv", "No such file"), (".", "folder")])
def test_a_place_that_cannot_be_written_is_named(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause), replacing(tmp_path / name):
        pass


@pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")
def test_links_and_permissions_survive(old):
    link = old.with_name("link.csv")
    link.symlink_to(old)
    old.chmod(0o600)
    with replacing(link) as temporary:
        temporary.write_text("new")
    assert (link.is_symlink(), old.read_text(), old.stat().st_mode & 0o777) == (True, "new", 0o600)
