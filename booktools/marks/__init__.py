"""`make marks`: marks the files that students hand in; see docs/marking.md."""
