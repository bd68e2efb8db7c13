# What the agreement statistics are checked against.
name: cathlens-statistics
channels:
  - conda-forge
  - nodefaults
dependencies:
  - pingouin
  - scikit-learn
  - scipy
  - statsmodels
