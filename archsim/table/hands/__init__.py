"""The two hands: the real one, which is steered as time runs, and the steady one, which is aimed."""
