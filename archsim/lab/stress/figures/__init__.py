"""The figures of a stress report. Only drawing one loads these, and matplotlib with them."""
