import os

import pytest

from plainer import InputError
from plainer.files import atomic_output, decode, write_bytes


@pytest.mark.parametrize("text", ["The café’s fee – £5.\r\n", "We pay £5.", "§ 3", ".", ""])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_written_back_as_it_was_read(codec, text):
    read, encoding = decode(text.encode(codec), "file")
    assert read == text
    assert encoding.encode(read) == text.encode(codec)


def test_big_endian_utf16_stays_big_endian():
    data = b"\xfe\xff" + "Café".encode("utf-16-be")
    text, encoding = decode(data, "file")
    assert encoding.encode(text) == data


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\r", bytes(100), bytes(range(256))])
def test_binary_data_is_refused(data):
    with pytest.raises(InputError, match="binary"):
        decode(data, "file")


def test_a_stray_control_character_does_not_make_a_text_binary():
    text = "A bad conversion left this in the tenant\x19s letter, in place of an apostrophe."
    assert decode(text.encode(), "file")[0] == text


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "letter.txt"
    path.write_text("old")
    with pytest.raises(RuntimeError), atomic_output(path) as stream:
        stream.write(b"half")
        raise RuntimeError
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")
def test_a_replaced_file_keeps_its_permissions_and_links(tmp_path):
    path, link = tmp_path / "letter.txt", tmp_path / "link.txt"
    path.write_text("old")
    path.chmod(0o600)
    link.symlink_to(path)
    write_bytes(link, b"new")
    assert link.is_symlink()
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
