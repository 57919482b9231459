"""Long runs: the benchmark, generated schedules, mutants."""
