import pytest

from plainer.text.lists import find_lists


def laid_out(text):
    """The text with a bar at each place where a list would break it."""
    for run_in in reversed(list(find_lists(text))):
        for start, end in reversed(run_in.breaks):
            text = f"{text[:start]}|{text[start:end]}{text[end:]}"
    return text


@pytest.mark.parametrize(
    "expected",
    [
        "You must| (a) pay the rent on time;| (b) keep the flat clean; and| (c) return all the keys.| Thank you.",
        "We may end the lease if:| (i) you do not pay the rent, or| (ii) you let the flat to others.",
        "If you move, you must| (1) tell us your new address and| (2) return all of the keys.",
        "The tenant must—|(A) pay the rent on time; and| (B) repair any damage under paragraph (A) above.",
        "Bring these papers:| proof of your address;| two recent bank statements; and| a letter from your employer.",
        "We do not promise| that the site will work;| that it will be safe; or| that we will mend faults.",
        "You must| pay the rent on time,| keep the garden in good order, and| return all of the keys.",
        "You must| pay the rent on time,| keep the garden in good order and| return all of the keys.",
        "You must not| keep pets in the flat,| change any of the locks, or| sublet any of the rooms.",
        "We need papers, including| a copy of the lease,| your last bank statement, and| a letter from your doctor.",
        "You can help by| washing your hands often,| staying at home when ill, and| opening all of the windows.",
        "Call us| if the pain gets worse,| if you have a fever, or| if the wound starts to bleed.",
        'You must| pay the rent (in full, by card),| sign the form "A, B; C", and| return all of the keys.',
    ],
)
def test_an_unmistakable_list(expected):
    assert laid_out(expected.replace("|", "")) == expected


@pytest.mark.parametrize(
    "text",
    [
        # short items, or too few
        "You must bring a pen, a ruler, and a pencil.",
        "You must tick (a) yes or (b) no.",
        "You must pay the rent on time, and keep the garden in good order.",
        # labels that are references or numbers, out of order, or nested
        "You must comply with paragraph (a) of the first part and paragraph (b) of the second part.",
        "You must send one (1) copy of the signed form and two (2) copies of your passport.",
        "You must (a) pay the rent on time; and (c) return all of the keys.",
        "You must (a) pay (i) the rent on time or (ii) a fee for delay; and (b) return all the keys.",
        # an ending that belongs to every item
        "If (a) you do not pay the rent or (b) you let the flat to others, we may end the lease.",
        "Any tenant who (a) fails to pay the rent or (b) lets the flat to others loses the deposit.",
        "We may decide that a tenant who (a) fails to pay the rent or (b) lets the flat out must leave.",
        "Payment of (a) the rent for the flat and (b) the charge for services falls due in May.",
        "You must (a) pay all of the rent; and (b) return all the keys, unless we agree otherwise.",
        "You must (a) pay all of the rent; and (b) return all the keys in each case by Friday.",
        "You must pay all of the rent, clean all of the rooms, and return the keys within 14 days.",
        "You must read and comply with, keep a copy of, and sign all of the rules.",
        "Papers, including a copy of the lease, a recent bank statement, and a signed letter, are needed.",
        # commas that do not part items, or items with two possible lead-ins
        "We need these: a copy of your birth, marriage or death certificate, a recent bill, and a signed letter.",
        "He said one thing: when it rains hard, we stay at home, and we play cards.",
        "You must ask the owner to repair the roof, pay all of the rent, and keep the garden tidy.",
        "You must not sublet the flat to others, keep the garden in order, and pay all of the rent.",
        "You must pay the rent on time, keep the garden in order, and the owner will mend the roof.",
        # somebody's exact words
        'She said: "You must (a) pay the rent on time; and (b) return all the keys."',
        '"Listen. You must pay the rent on time, keep the garden in order, and return all the keys. Now."',
    ],
)
def test_no_list_where_there_is_doubt(text):
    assert laid_out(text) == text
