"""Each exercise's answer, derived a second way: a module a chapter, `exercise_3_1` for 3.1.

docs/exercises.md says what such a function takes and returns; test_exercises.py calls it.
"""
