"""How each score is named and printed."""

LABELS = {
    "sari": "SARI",
    "add": "ADD",
    "keep": "KEEP",
    "delete": "DELETE",
    "bleu": "BLEU",
    "sari_legacy": "SARI, legacy",
    "add_legacy": "ADD, legacy",
    "keep_legacy": "KEEP, legacy",
    "delete_legacy": "DELETE, legacy",
    "sari_nts": "SARI, NTS paper",
    "bleu_nts": "BLEU, NTS paper",
    "fkgl": "FKGL",
    "unfaithful": "Any fact lost or altered, %",
    "number_faults": "A number, %",
    "name_faults": "A name, %",
    "negation_faults": "A negation, %",
    "unparsed": "No longer parse, %",
    "splits": "Sentences split",
    "shortenings": "Sentences shortened",
    "name_replacements": "Names replaced",
    "compression_ratio": "Compression",
    "sentence_splits": "Sentences per source",
    "levenshtein_similarity": "Similarity",
    "exact_copies": "Copies",
    "additions_proportion": "Additions",
    "deletions_proportion": "Deletions",
    "edits_per_sentence": "Edits per sentence",
    "edit_precision": "Good, % of judged edits",
    "edit_wrong": "Wrong, % of judged edits",
    "edit_unjudged": "Unjudged, % of edits",
    "edit_recall": "Labelled edits made, %",
    "edit_recall_located": "Labelled places edited, %",
}
_COUNTS = ("splits", "shortenings", "name_replacements")


def printed(key: str, value: float) -> str:
    return f"{value:.0f}" if key in _COUNTS else f"{value:.2f}"
