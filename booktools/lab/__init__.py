"""`make lab`: a student's working copy."""
