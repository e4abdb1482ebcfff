"""The Sphinx extensions that make the site. `extension` loads the others."""
