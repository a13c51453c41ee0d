from dataclasses import replace

import pytest

from plainer import Edit, Result
from plainer.advice.adviser import Adviser
from plainer.findings import findings_of
from plainer.text.passage import Passage

DENSE = "The organisation anticipates additional opportunities for collaboration in international education."


@pytest.fixture
def advice(rules):
    """The messages of one rule, for a document of these passages."""

    def advice(rule, *texts, using=rules, glossary=None, **passage):
        adviser = Adviser(texts, glossary or {})
        results = using.simplify_documents([[Passage(text, **passage) for text in texts]])
        return [f.message for result in results for f in findings_of(result, 30, adviser) if f.rule == rule]

    return advice


def quoted(messages):
    return [message.split('"')[1] for message in messages]


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        ("Write to HMRC today. HMRC's staff will tell the DWP.", ["HMRC", "DWP"]),
        ("Our APIs cover DMCA-related claims and R&E costs.", ["API", "DMCA", "R&E"]),
        ("Ask the tax office (HMRC) about it.", ["HMRC"]),
        ("The DWP (see page 4) will pay.", ["DWP"]),
        ("The Department for Work and Pensions (DWP) pays.", []),
        ("Have an electrocardiogram (ECG) first.", []),
        ("Have an ECG (electrocardiogram) first.", []),
        ("Wear a continuous glucose monitor, or CGM, at night.", []),
        ("Write to the IRS.\n\nThe Internal Revenue Service will answer.", []),
        ("Part XIV and Chapter IV date from MCMXC.", []),
        ("It takes 40 GB, 500 IU and 20 EUR at 9 AM GMT.", []),
        ("You must NOT smoke. STOP, and read the NON-INFRINGEMENT clause.", []),
        ("THE ACME SOFTWARE IS PROVIDED BY ACME FOR FREE.", []),
        ("Quote GHD034, ISO 9001 and Ref: QX, and write to Austin, TX or SW1A 1AA.", []),
        ("Send a PDF or a DVD to your GP in the UK.", []),
        ("Run `XYZ` first, and see https://example.com/ABC or ABC_DEF.", []),
    ],
)
def test_an_acronym_is_flagged_once_if_it_is_never_spelled_out(advice, text, flagged):
    assert quoted(advice("acronym", *text.split("\n\n"))) == flagged


def test_a_heading_in_capitals_has_no_acronyms(advice):
    assert quoted(advice("acronym", "ACME", "GDPR RULES", "The DWP and you", heading=True)) == ["DWP"]


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        ("The form must be signed.", ['"must be signed" leaves out the doer']),
        ("Fees will not be paid by 1 May, or by cheque.", ['"will not be paid" leaves out the doer']),
        ("The form was quickly written by our staff.", ['"was quickly written by" puts the doer last']),
        ("The form must be sent to us by your doctor.", []),
        ("The house was built in 1900. You will be entitled to it. It must be red.", []),
        ("It is made by mixing two parts. We are by the door. It is", []),
        ('He said "it must be done".', []),
    ],
)
def test_a_passive_is_flagged_if_it_hides_a_duty_or_trails_its_actor(advice, text, flagged):
    assert [message.split(". ")[0] for message in advice("passive", text)] == flagged


def test_a_rewrite_is_shown_whole_and_leaves_no_passive():
    old = "The forms for the new parking scheme in the north of the town are signed by us"
    new = "We sign the forms for the new parking scheme in the north of the town"
    result = Result(Passage(f"{old}."), [Edit(0, len(old), old, new, "rewrite", reason="Says who.")])
    (finding,) = findings_of(result, 30, Adviser([old], {}))
    assert finding.message.endswith(f'..." -> "{new}". Says who.')
    assert [f.rule for f in findings_of(replace(result, edits=[]), 30, Adviser([old], {}))] == ["passive"]


def test_a_term_gets_its_meaning_once_unless_something_explains_it(advice, rules):
    texts = "We hold a lien (a claim) and you get an indemnity.", "The lien and the indemnity stay, as does a tort."
    own = {"indemnity": "our promise to pay", "tort": ""}
    assert advice("term", *texts, glossary=own) == [
        '"indemnity" may be new to your reader. It means "our promise to pay".'
    ]
    assert quoted(advice("term", *texts)) == ["indemnity", "tort"]
    assert advice("term", *texts, using=rules.using(explain=True)) == []
    assert advice("term", '"Indemnity" means clause 4. You get an Indemnity.') == []


def test_a_sentence_is_dense_only_if_it_stays_so(advice, rules):
    (message,) = advice("dense", DENSE)
    assert ("anticipates" in message, "additional" in message) == (True, False)
    mended = "The organisation anticipates additional opportunities for collaboration."
    assert advice("dense", mended.replace("organisation", "firm")) == []
    assert advice("dense", mended.replace("organisation", "firm"), using=rules.using(keep=["additional"]))


@pytest.mark.parametrize(
    ("join", "outcome"),
    [
        (", and they go", "The edits bring it within the limit."),
        (" in order to go", "The edits leave 12, so split it yourself."),
        (" and then go", "No safe edit shortens it, so split it yourself."),
    ],
)
def test_a_long_sentence_says_what_the_edits_leave_of_it(rules, join, outcome):
    result = rules.simplify(f"The men sit in the old van{join} to the shop.")
    (message,) = [finding.message for finding in findings_of(result, 10) if finding.rule == "long-sentence"]
    assert message.endswith(outcome)
