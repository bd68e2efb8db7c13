cmake_minimum_required(VERSION 3.25)
project(CathLens VERSION 0.1.0 LANGUAGES C CXX)

option(CATHLENS_NETWORKS_ONLY "Build core/networks and its tests alone, on a host that has only LibTorch" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Werror -Wno-missing-field-initializers)

set(kineto_LIBRARY torch)  # Or Torch warns that this profiler, which nothing here uses, is missing.
find_package(Torch 2.10 REQUIRED)
if(NOT CATHLENS_NETWORKS_ONLY)
  find_path(BOOST_HEADERS boost/math/distributions.hpp REQUIRED)
  find_package(CLI11 REQUIRED)
  find_package(CURL REQUIRED)
  find_package(DCMTK CONFIG REQUIRED)
  find_package(libzip REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(OpenCV REQUIRED COMPONENTS core imgcodecs imgproc ximgproc)
  find_package(OpenSSL REQUIRED)
  find_package(Qt6 REQUIRED COMPONENTS Sql Svg Test Widgets)
  find_package(VTK REQUIRED COMPONENTS
    ChartsCore GUISupportQt RenderingContext2D RenderingContextOpenGL2 RenderingCore RenderingFreeType
    RenderingOpenGL2 ViewsContext2D)
  find_package(xgboost REQUIRED)
  # Every library that a program loads costs start-up time.
  add_link_options(LINKER:--as-needed)
endif()

enable_testing()
add_subdirectory(core)
if(NOT CATHLENS_NETWORKS_ONLY)
  add_subdirectory(ui)
  add_subdirectory(app)
endif()
add_subdirectory(tests)
