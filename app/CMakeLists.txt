add_executable(cathlens-decoder decoder_main.cpp)
target_link_libraries(cathlens-decoder PRIVATE cathlens::decoding cathlens::formats)

add_executable(cathlens-dicom dicom_main.cpp)
target_link_libraries(cathlens-dicom PRIVATE cathlens::dicom cathlens::pacs DCMTK::oflog nlohmann_json::nlohmann_json)

add_executable(cathlens
  main.cpp ExchangeCommandLine.cpp Locations.cpp TrainingCommandLine.cpp
  commands/Agree.cpp commands/Analyze.cpp commands/Anonymize.cpp commands/Cohorts.cpp commands/Evaluate.cpp
  commands/EvaluateRegressors.cpp commands/EvaluateRunPacks.cpp commands/EvaluateTreatment.cpp
  commands/EvaluationTables.cpp commands/Export.cpp commands/FindingsJson.cpp commands/FindingsTable.cpp
  commands/Inspect.cpp commands/ManageModels.cpp commands/Opening.cpp commands/Pacs.cpp commands/Report.cpp
  commands/Score.cpp commands/Segment.cpp commands/Simulate.cpp commands/Terminal.cpp commands/TrainAnatomy.cpp
  commands/TrainFrames.cpp commands/TrainSynSeq.cpp commands/TrainTreatment.cpp commands/Training.cpp
  commands/Window.cpp)
target_include_directories(cathlens PRIVATE .)
set_property(SOURCE main.cpp commands/Window.cpp PROPERTY COMPILE_DEFINITIONS CATHLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(cathlens PRIVATE
  cathlens::analysis cathlens::decoding cathlens::documents cathlens::evaluation cathlens::files cathlens::plots
  cathlens::simulation cathlens::tables cathlens::training cathlens::ui cathlens::video CLI11::CLI11
  opencv_imgproc)
add_dependencies(cathlens cathlens-decoder cathlens-dicom)

# The program finds its packs relative to itself, in the build folder as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cathlens)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models ${PROJECT_BINARY_DIR}/share/cathlens/models SYMBOLIC)
