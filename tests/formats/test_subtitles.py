import pysubs2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import RULES, data_path

from plainer import InputError, Simplifier

TIMES = "00:00:{0:02},000 --> 00:00:{0:02},900"


def srt(*cues):
    return "".join(f"{n + 6}\r\n{TIMES.format(n)}\r\n{text}\r\n\r\n" for n, text in enumerate(cues, 1))


def structure(text):
    return [
        (cue.start, cue.end, cue.text.count("\\N"), cue.text.count("{"))
        for cue in pysubs2.SSAFile.from_string(text, "srt")
    ]


def test_a_sentence_may_span_cues(rewrite):
    before = srt("{\\an8}It is an", "<i>enormous</i> fee, so pay prior", "to noon.")
    assert rewrite("a.srt", before) == srt("{\\an8}It is a", "<i>huge</i> fee, so pay before", "noon.")


def test_no_cue_is_emptied(rewrite):
    before = srt("It is", "basically", "done.")
    assert rewrite("a.srt", before) == before


def test_vtt_headers_notes_ids_and_tags_stay(rewrite):
    text = "WEBVTT commence\n\nNOTE we commence\n\n"
    text += "commence\n00:01.000 --> 00:02.000 align:start\n<v Purchase>We {} &amp; go.\n"
    assert rewrite("a.vtt", text.format("commence")) == text.format("start")


LINES = st.lists(
    st.sampled_from([*RULES, "an", "We pay the rent", "go to the shop.", "<i>x</i>"]), min_size=1, max_size=4
).map(" ".join)


@given(st.lists(st.lists(LINES, min_size=1, max_size=2).map("\r\n".join), min_size=1, max_size=5))
def test_cues_and_lines_survive(rewrite, cues):
    assert structure(rewrite("a.srt", srt(*cues))) == structure(srt(*cues))


def test_real_subtitles_keep_their_structure(tmp_path):
    source = data_path("documents", "subtitles_tears_of_steel.srt")
    assert any(result.edits for result in Simplifier(level="asset").simplify_file(source, tmp_path / "a.srt"))
    assert structure((tmp_path / "a.srt").read_text("utf-8")) == structure(source.read_text("utf-8"))


def test_a_file_without_timings_is_refused(rewrite):
    with pytest.raises(InputError, match="no subtitle timings"):
        rewrite("a.srt", "We commence.")
