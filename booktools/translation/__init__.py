"""The book in another language: the German sources, with their texts from translations/.

`prose` and `cells` find the texts of a page, and `pages` puts the translations in their place.
`words` does the same for the code's own words. docs/authoring.md is the manual.
"""
