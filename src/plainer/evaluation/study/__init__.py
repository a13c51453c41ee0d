"""Rating studies by the method of Štajner and Nisioi 2018, section 2.3.2."""
