# For `snakemake --sdm conda`. Jobs import Handful itself from the Python that started Snakemake,
# so the two Python versions must match.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numpy=2.4
  - scipy=1.17
  - scikit-learn=1.9
  - numba=0.68
  - cvxpy>=1.6
  - pandas>=3
  - matplotlib-base>=3.9
  - seaborn-base>=0.13
  - scikit-image>=0.25
  - av
  - h5py
  - huggingface_hub
  - ipykernel
  - jinja2
  - liac-arff
  - natsort
  - nbclient
  - openpyxl
  - pillow
  - platformdirs
  - psutil
  - pyarrow
  - pydantic
  - pyyaml
  - requests
  - safetensors
  - tenacity
  - threadpoolctl
  - tokenizers
  - tqdm
