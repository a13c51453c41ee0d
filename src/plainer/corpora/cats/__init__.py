"""Sentence alignment after CATS (Štajner et al. 2018): from versions of documents to sentence pairs."""
