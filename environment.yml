# From this folder: conda env create -f environment.yml && conda activate metaphorlab
name: metaphorlab
channels:
  - conda-forge
dependencies:
  - python=3.14
  - gensim>=4.4  # PyPI has no build of it for this Python.
  - pip
  # pyproject.toml lists the other libraries, once.
  - pip:
      - .[cluster]
