"""The notebooks as data: their boxes, what is published of them, and their outputs."""
