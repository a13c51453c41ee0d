"""The sequence-to-sequence system of Štajner and Nisioi 2018."""
