"""What only this book's notebooks import: figures, drawings and exercises."""
