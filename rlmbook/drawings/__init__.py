"""The book's pictures, a module a chapter. Each draws the data and functions that it is handed."""
