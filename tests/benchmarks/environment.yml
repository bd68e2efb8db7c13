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
  - pytorch=2.10.0=cpu_mkl*
  - torchvision
  - safetensors
  - onnx
  - onnxruntime=*=*cpu*
  - pip
  - pip:
      - openvino
