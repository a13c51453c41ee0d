import re

import pytest

from plainer.pipeline import jobs_of
from plainer.text.changes import Change, in_whole_words, kind_of
from plainer.text.locks import Terms
from plainer.text.passage import Passage


def allowed(marked):
    """Whether the change written as [old>new], or [~old>] for a drop, passes the guards."""
    before, drop, old, new, after = re.fullmatch(r"(.*)\[(~?)(.*?)>(.*?)\](.*)", marked).groups()
    text = before + old + after
    job = next(job for job in jobs_of(Passage(text), Terms.of([text])) if job.offset + len(job.text) > len(before))
    start = len(before) - job.offset
    first, stop, words = in_whole_words(job.sentence, start, start + len(old), new)
    return job.allows(Change(first, stop, tuple(words), kind_of([old], words, loses_detail=bool(drop))))


@pytest.mark.parametrize(
    "marked",
    [
        "Pay [twelve>a dozen] pounds.",
        "It took [a decade>ten years].",
        "Reply in 14 [calendar>] days.",
        "Take 5 [milligrams>grams] daily.",
        "Reply [within>in] 14 days.",
        "It costs [at least>about] £5.",
        "It costs [approximately>] £5.",
        "It was June 5[,>] 2020 then.",
        "Ask the Department [of>for] Health.",
        "[Mutual>Joint] Bank pays.",
        "[Guidance>Advice] on Buying Software",
        "Pay the [Purchase>buying] Price.",
        "Ask [the council>London].",
        "Write to [help@example.org>us].",
        "Call [utilize_all>use] now.",
        "Run `git [commence>start]` now.",
        'He said "Stop. We [commence>start] today" to us.',
        "He wrote ‘we won’t [commence>start] it’ there.",
        "You [must not>must] park.",
        "It is [not permitted>allowed].",
        "It is [unlawful>lawful].",
        "It is [prohibited>allowed].",
        "It is [enough>not enough].",
        "We [failed to respond>replied].",
        "Pay [prior to>after] the visit.",
        "Pay [unless>if] we write.",
        "We pay [provided that>and] you ask.",
        "It is [solely>] for staff.",
        "You [shall>will] pay.",
        "The word [shall>must] mean a house.",
        "The rule [shall>will] apply.",
        "You [should>must] pay.",
        "You [may>can] feel ill.",
        "Clients [SHOULD>should] retry.",
        "We [strongly recommend>recommend] it.",
        "If you move house, you must write to us[, and>.] we will close the account.",
        "They not only cut the grass[, but>. but] they also fix the fence.",
        "We saw it (it was very late[, and>.] it was very dark) there.",
        "Did you pay the bill[, and>.] did you keep the receipt?",
        "The fee [~(not for children)>] is due.",
        "The fee[~, if you are late,>] is due.",
        "The pills[~, when taken alone,>] are safe.",
        "The fee [~for 2020>] is due.",
        'He said "the fee[~, a big one,>] is due" today.',
    ],
)
def test_refused(marked):
    assert not allowed(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "You [shall>must] pay.",
        "You [are required to>must] pay.",
        "He [is unable to>cannot] come.",
        "He [is able to>can] come.",
        "[In the event that>If] it rains, stay.",
        "[Should you>If you] need it, ask.",
        "Call us [should>if] you need it.",
        "Funds are [insufficient>not enough].",
        "You must not [utilize>use] it.",
        "It costs [approximately>about] £5.",
        "It costs [in excess of>more than] £5.",
        "We told 5 [individuals>people].",
        "Pay [prior to>before] June.",
        "[Following>After] Easter, we close.",
        "(a) [Commence>Start] the work.",
        "It's the tenants' [residence>home], isn't it?",
        "The tenant pays the rent[, and>.] the owner pays the tax.",
        "The town [~(founded in 1850 by Swedes)>] grew.",
        "The town[~, near York,>] grew.",
    ],
)
def test_allowed(marked):
    assert allowed(marked)
