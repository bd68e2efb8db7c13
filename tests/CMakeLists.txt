find_package(GTest REQUIRED)
include(GoogleTest)
set(CMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE PRE_TEST)
include_directories(.)
# Tests spend their time in the product, so optimising them would only slow the build.
add_compile_options(-O0)

# CTest runs a test on each core.
set(one_thread ENVIRONMENT OMP_NUM_THREADS=1 TIMEOUT 900)

add_executable(network-tests networks/FastPathsTest.cpp networks/ModelsTest.cpp)
target_link_libraries(network-tests PRIVATE cathlens::networks GTest::gtest_main torch)
gtest_discover_tests(network-tests DISCOVERY_TIMEOUT 60 PROPERTIES ${one_thread})
add_executable(network-bench benchmarks/NetworkBench.cpp)
target_link_libraries(network-bench PRIVATE cathlens::networks torch)

if(CATHLENS_NETWORKS_ONLY)
  # The learners need no more than the networks do.
  set(learners files/Files.cpp training/Checkpoint.cpp training/ClassifierLearner.cpp training/FusedAdam.cpp
    training/SynSeqLearner.cpp)
  list(TRANSFORM learners PREPEND ../core/)
  add_executable(training-bench benchmarks/TrainingBench.cpp ${learners})
  target_link_libraries(training-bench PRIVATE cathlens::networks torch)
  return()
endif()

add_library(test-support STATIC support/DicomFile.cpp support/Postgres.cpp support/Support.cpp support/TinyPacks.cpp)
target_link_libraries(test-support
  PUBLIC cathlens::analysis cathlens::archive cathlens::decoding cathlens::files GTest::gtest
  PRIVATE DCMTK::dcmdata DCMTK::dcmjpeg DCMTK::dcmjpls torch)
add_dependencies(test-support cathlens-decoder cathlens-dicom)

add_executable(core-tests
  analysis/AnalyserTest.cpp analysis/DraftingTest.cpp analysis/EngineTest.cpp analysis/FrameStacksTest.cpp
  analysis/RealStudiesTest.cpp
  archive/ArchiveTest.cpp archive/DurabilityTest.cpp archive/MeetingsTest.cpp archive/MigrationTest.cpp
  clinical/ExtentTest.cpp clinical/MeetingRulesTest.cpp
  clinical/RulePropertiesTest.cpp clinical/SyntaxScoreTest.cpp cohorts/CohortTest.cpp cohorts/TreatmentTableTest.cpp
  decoding/DecoderTest.cpp decoding/EcgTest.cpp decoding/StudyFinderTest.cpp documents/DocumentsTest.cpp
  evaluation/EvaluationTest.cpp imaging/LumenTest.cpp imaging/MeasurementTest.cpp imaging/PlaybackTest.cpp
  packs/PackTest.cpp packs/ShelfTest.cpp reference/PyTorchParityTest.cpp
  reference/TrainingParityTest.cpp simulation/SimulatorTest.cpp statistics/AgreementTest.cpp support/TestMain.cpp
  tables/ScoreFileTest.cpp training/AnatomyTrainingTest.cpp training/ClassifierTrainingTest.cpp
  training/SynSeqTrainingTest.cpp)
target_link_libraries(core-tests PRIVATE
  cathlens::documents cathlens::evaluation cathlens::meeting cathlens::simulation cathlens::tables cathlens::training
  opencv_imgproc test-support)
gtest_discover_tests(core-tests DISCOVERY_TIMEOUT 60 TEST_FILTER -*Parity.* PROPERTIES ${one_thread})
foreach(reference IN ITEMS PyTorch Training)
  gtest_discover_tests(core-tests DISCOVERY_TIMEOUT 60 TEST_FILTER ${reference}Parity.*
    PROPERTIES ${one_thread} FIXTURES_REQUIRED ${reference})
endforeach()

add_executable(job-tests jobs/JobTest.cpp jobs/WorkerTest.cpp ../ui/session/Job.cpp)
set_target_properties(job-tests PROPERTIES AUTOMOC ON)
target_include_directories(job-tests PRIVATE ../ui)
target_link_libraries(job-tests PRIVATE cathlens::imaging GTest::gtest_main Qt6::Test)
gtest_discover_tests(job-tests DISCOVERY_TIMEOUT 60 PROPERTIES ${one_thread})

# Compiled by every build, so that it cannot rot.
string(CONCAT invoke _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeE
  xPKPKvPKPKcPKPKNS2_18QMetaTypeInterfaceE)
add_library(qt-hand-over OBJECT sanitizers/QtHandOver.cpp)
target_compile_definitions(qt-hand-over PRIVATE CATHLENS_INVOKE_SYMBOL="${invoke}")
target_link_libraries(qt-hand-over PUBLIC Qt6::Core INTERFACE -Wl,--wrap=${invoke})
if(CATHLENS_SANITIZERS STREQUAL thread)
  target_link_libraries(job-tests PRIVATE qt-hand-over)
endif()

add_library(window-driver STATIC ui/WindowDriver.cpp)
target_link_libraries(window-driver PUBLIC cathlens::ui opencv_imgproc Qt6::Test test-support)
add_dependencies(window-driver cathlens)

add_executable(window-tests
  support/Orthanc.cpp ui/ControlsTest.cpp ui/DamagedFilesTest.cpp ui/QuitTest.cpp ui/SoakTest.cpp ui/TranslationTest.cpp
  ui/AgreementViewTest.cpp ui/BlindingTest.cpp ui/FindingsTest.cpp ui/LinkedPanesTest.cpp
  ui/LookaheadTest.cpp ui/MeetingTest.cpp ui/ModelsTest.cpp ui/ProposalsTest.cpp ui/ToolsTest.cpp ui/VesselToolTest.cpp
  ui/ViewerTest.cpp ui/WindowTestMain.cpp ui/WorksheetTest.cpp workflows/HeartTeamTest.cpp workflows/MainJobTest.cpp
  workflows/SiteTreatmentTest.cpp)
target_link_libraries(window-tests PRIVATE cathlens::documents cathlens::tables Qt6::Network window-driver)
gtest_discover_tests(window-tests DISCOVERY_TIMEOUT 60 TEST_FILTER -InAnotherLanguage.*
  PROPERTIES ${one_thread} RESOURCE_LOCK display)

add_executable(archive-bench benchmarks/ArchiveBench.cpp)
add_executable(draft-bench benchmarks/DraftBench.cpp)
add_executable(precision-bench benchmarks/PrecisionBench.cpp)
add_executable(study-bench benchmarks/StudyBench.cpp)
add_executable(training-bench benchmarks/TrainingBench.cpp)
add_executable(vessel-bench benchmarks/VesselBench.cpp)
add_executable(viewer-bench benchmarks/ViewerBench.cpp)
target_link_libraries(archive-bench PRIVATE window-driver)
target_link_libraries(draft-bench PRIVATE test-support)
target_link_libraries(precision-bench PRIVATE test-support)
target_link_libraries(study-bench PRIVATE cathlens::cohorts Qt6::Core test-support)
target_link_libraries(training-bench PRIVATE cathlens::training)
target_link_libraries(vessel-bench PRIVATE cathlens::simulation)
target_link_libraries(viewer-bench PRIVATE window-driver)
add_custom_target(benchmarks DEPENDS
  archive-bench draft-bench precision-bench study-bench training-bench vessel-bench viewer-bench)

# Compiled by every build, so that it cannot rot. Only Clang can link it.
add_library(fuzz-entry OBJECT fuzz/FuzzParsers.cpp)
target_link_libraries(fuzz-entry PUBLIC cathlens::formats cathlens::tables DCMTK::oflog PkgConfig::FFMPEG Qt6::Core)
if(CATHLENS_FUZZ)
  add_executable(fuzz-parsers ../core/packs/Pickle.cpp ../core/packs/Safetensors.cpp ../core/packs/TorchFile.cpp)
  target_link_libraries(fuzz-parsers PRIVATE fuzz-entry -fsanitize=fuzzer)
endif()

find_program(PYTHON python REQUIRED)
add_test(NAME PyTorchOracle COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/reference/make_oracle.py
  ${PROJECT_SOURCE_DIR}/models/anatomy ${CMAKE_CURRENT_BINARY_DIR}/oracle)
add_test(NAME TrainingOracle COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/reference/make_training_oracle.py
  ${CMAKE_CURRENT_BINARY_DIR}/training-oracle)
foreach(reference IN ITEMS PyTorch Training)
  set_tests_properties(${reference}Oracle PROPERTIES ${one_thread} FIXTURES_SETUP ${reference})
endforeach()
add_test(NAME Statistics COMMAND sh -c [["$CATHLENS_STATISTICS/bin/python" "$0"]]
  ${CMAKE_CURRENT_SOURCE_DIR}/reference/test_statistics.py)
foreach(workflow IN ITEMS Commands Files Packs Pacs Sharing Training Treatment)
  string(TOLOWER ${workflow} script)
  add_test(NAME ${workflow} COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/workflows/test_${script}.py)
endforeach()
set_tests_properties(Commands Files Packs Pacs Sharing Statistics Training Treatment PROPERTIES TIMEOUT 900
  ENVIRONMENT "CATHLENS=$<TARGET_FILE:cathlens>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR};OMP_NUM_THREADS=1")
add_test(NAME Translation
  COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/workflows/test_translation.py $<TARGET_FILE:window-tests>)
set_tests_properties(Translation PROPERTIES ${one_thread} RESOURCE_LOCK display)
add_test(NAME Setup COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/workflows/test_setup.py)
