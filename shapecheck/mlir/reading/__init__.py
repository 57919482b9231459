"""The parts of the reader.

Custom and generic form are both parsed into a `Statement`, from which `building` makes an op.
"""
