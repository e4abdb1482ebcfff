# The title, the author and the chapters taught are set in course.yml.
copyright: ""
only_build_toc_files: true
exclude_patterns: [_build, build, .*, "**.ipynb_checkpoints", docs, arbeit, translations, node_modules, web, README.md]

execute:
  execute_notebooks: "off" # booktools/site/reading.py runs them, in parallel
  stderr_output: error

parse:
  myst_enable_extensions: [attrs_inline, colon_fence, dollarmath]

html:
  favicon: _static/favicon.svg

sphinx:
  recursive_update: true
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.mathjax, sphinx-mathjax-offline]
  local_extensions:
    booktools.site.extension: .
  config:
    language: de
    default_role: code
    autodoc_typehints: none
    autodoc_member_order: bysource
    add_module_names: false
    toc_object_entries: false
    html_use_index: false
    html_domain_indices: false
    html_context: { default_mode: auto }
    html_theme_options:
      navbar_persistent: []
      footer_content_items: [extra-footer.html]
      extra_footer: "" # HTML, such as an Impressum
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
    mathjax3_config:
      options: { enableMenu: false } # its entries would load files that the book does not ship
    # Sliders on the page are plain HTML, so no widget script has to come from a CDN.
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides: [[html, application/vnd.jupyter.widget-view+json, null]]
    nb_merge_streams: true
