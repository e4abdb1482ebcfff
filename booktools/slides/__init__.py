"""`make slides`: the lecture's slides."""
