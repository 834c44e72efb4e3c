site_name: boardgames
site_description: Tak, Tapatan, Achi and Taki through one protocol
theme:
  name: readthedocs
  # Highlighting would load a script from another site.
  highlightjs: false
nav:
  - Getting started: index.md
  - Rules:
      - Tak: rules/tak.md
      - Tapatan and Achi: rules/tapatan.md
      - Taki: rules/taki.md
  - Guides:
      - Play in the browser: guides/web.md
      - Save, resume and convert games: guides/records.md
      - Rate a bot: guides/arena.md
      - Train an agent: guides/training.md
      - Use the Tak engine: guides/engine.md
      - Write your own game: guides/own-game.md
      - Make a variant: guides/variant.md
      - Test a variant: guides/test.md
      - Solved variants: solved.md
  - Reference:
      - Command line: reference/cli.md
      - File formats: reference/formats.md
      - Python API: reference/api.md
  - Architecture: architecture.md
  - Inside the Tak engine: engine.md
  - Performance: performance.md
  - Contributing: contributing.md
extra_css:
  - tables.css
exclude_docs: |
  *.py
  __pycache__/
hooks:
  - docs/generate.py
markdown_extensions:
  - tables
  - fenced_code
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            show_root_heading: true
            show_source: false
            heading_level: 3
            members_order: source
            docstring_section_style: list
            separate_signature: false
validation:
  anchors: warn
  omitted_files: warn
