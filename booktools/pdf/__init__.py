"""`make pdf`: the book on paper."""
