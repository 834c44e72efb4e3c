site_name: boardgames
site_description: Tak, Tapatan, Achi and Taki through one protocol
theme:
  name: readthedocs
  # Highlighting would load a script from another site.
  highlightjs: false
nav:
  - Tutorial: index.md
  - How-to guides:
      - Install: guides/install.md
      - Play in the terminal: guides/play.md
      - Play in the browser: guides/web.md
      - Study a game: guides/study.md
      - Save, resume and convert games: guides/records.md
      - Put a game in your app: guides/embedding.md
      - Use the Tak engine: guides/engine.md
      - Rate a bot: guides/arena.md
      - Train an agent: guides/training.md
      - Make a variant: guides/variant.md
      - Test a variant: guides/test.md
      - Solve and compare variants: guides/solve.md
      - Write your own game: guides/own-game.md
      - Add a board and commands: guides/frontends.md
  - Rules:
      - Tak: rules/tak.md
      - Tapatan and Achi: rules/tapatan.md
      - Taki: rules/taki.md
  - Reference:
      - Command line: reference/cli.md
      - Python API: reference/api.md
      - File formats: reference/formats.md
      - Observations: reference/encodings.md
      - Solved games: reference/solved.md
      - Compatibility and limits: reference/compatibility.md
  - The project:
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
            separate_signature: true
            show_signature_annotations: true
            show_bases: false
            line_length: 80
validation:
  anchors: warn
  omitted_files: warn
