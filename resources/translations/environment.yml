name: cathlens-translations
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gettext-tools>=0.22
