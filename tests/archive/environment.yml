# The server that the archive's tests start.
name: cathlens-postgresql
channels:
  - conda-forge
  - nodefaults
dependencies:
  - postgresql=18
