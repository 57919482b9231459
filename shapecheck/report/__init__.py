"""Results as text, JSON, JUnit and files."""
