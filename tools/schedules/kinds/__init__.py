"""Every module here is imported, and registers its kinds of schedule with `@kind`."""
