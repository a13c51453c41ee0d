"""Rebuild src/plainer/text/syllables.txt from the CMU Pronouncing Dictionary.

    python scripts/syllable_exceptions.py cmudict-en-us.dict

Debian's pocketsphinx-en-us package has the dictionary. Run this after any change to the spelling rules.
"""

import re
import sys
import textwrap
from collections import defaultdict
from pathlib import Path

from wordfreq import zipf_frequency

from plainer.files import write_bytes
from plainer.text.readability import EXCEPTIONS_FILE, syllables_by_rule

MIN_ZIPF = 1.5


def main(dictionary: Path) -> None:
    counts: dict[str, int] = {}
    for line in dictionary.read_text().splitlines():
        word, *sounds = line.split()
        if re.fullmatch(r"[a-z']+", word) and zipf_frequency(word, "en") >= MIN_ZIPF:
            counts[word] = sum(sound[0] in "AEIOU" for sound in sounds)
    exceptions = defaultdict(list)
    for word, count in sorted(counts.items()):
        if count and count != syllables_by_rule(word):
            exceptions[count].append(word)
    lines = [line for line in EXCEPTIONS_FILE.read_text().splitlines() if line.startswith("#")]
    for count, words in sorted(exceptions.items()):
        lines += [f"{count} {line}" for line in textwrap.wrap(" ".join(words), 108)]
    write_bytes(EXCEPTIONS_FILE, "\n".join([*lines, ""]).encode())
    print(f"the rules miss {sum(map(len, exceptions.values()))} of {len(counts)} words")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
