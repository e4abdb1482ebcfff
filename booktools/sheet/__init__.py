"""`make sheet`: exercise sheets."""
