# The peers that the benchmarks compare with. Apart from the main environment, so that only they pay for it.
name: cathlens-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python
  - numpy
  - pydicom
  - pillow
  - gdcm>=3
  - psutil
  - python-xlib
