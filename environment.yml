# From this folder: conda env create -f environment.yml && conda activate metaphorlab
name: metaphorlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  # Snakemake is not on conda-forge. pyproject.toml lists the other libraries, once.
  - pip:
      - snakemake>=9.27,<10
      - .[cluster]
