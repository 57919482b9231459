"""The four checks on a pair of programs, whether they come from a rule or from files."""
