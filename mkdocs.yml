site_name: Crewfit
# The site is opened from the disk, so links name files and nothing comes from the network.
use_directory_urls: false
theme:
  name: readthedocs
  custom_dir: data/manual/theme
  highlightjs: false
hooks: [data/manual/hooks.py]
extra_css: [manual.css]
nav:
  - index.md
  - Starting: [install.md, first-study.md, first-volume.md, first-session.md]
  - Guides:
      - window.md
      - geometry.md
      - bodies.md
      - seating.md
      - reach.md
      - vision-and-clearance.md
      - fit.md
      - layout.md
      - sweeps.md
      - reports.md
      - volumes.md
      - motion.md
      - handling.md
      - access.md
      - smart-objects.md
      - scores.md
      - captures.md
      - markers.md
      - live.md
      - python.md
  - Reference:
      - glossary.md
      - study-file.md
      - commands.md
      - window-reference.md
      - geometry-reference.md
      - bodies-reference.md
      - seating-reference.md
      - reach-reference.md
      - vision-and-clearance-reference.md
      - fit-reference.md
      - volumes-reference.md
      - tasks-reference.md
      - smart-objects-reference.md
      - scores-reference.md
      - captures-reference.md
      - live-reference.md
      - formats.md
      - limits.md
  - Evidence: [validation.md, performance.md, papers.md]
  - About: [architecture.md, credits.md]
