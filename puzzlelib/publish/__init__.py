"""Getting the course to people: a working copy, handouts and worksheets."""
