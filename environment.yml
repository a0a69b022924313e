# The programs that build the site. Python packages come from pyproject.toml.
name: mlcourse-site
channels:
  - conda-forge
  - nodefaults
dependencies:
  - quarto=1.9.38
  - nodejs
