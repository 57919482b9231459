"""What each op computes, a file per family."""
