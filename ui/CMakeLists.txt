# A target of its own, so that no other widget can include VTK.
add_library(cathlens_chart_view OBJECT agreement/ChartView.cpp)
target_include_directories(cathlens_chart_view PRIVATE .)
target_link_libraries(cathlens_chart_view PRIVATE cathlens::plots Qt6::Widgets ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS cathlens_chart_view MODULES ${VTK_LIBRARIES})

qt_add_library(cathlens_ui STATIC
  agreement/AgreementView.cpp agreement/Comparison.cpp
  common/ActivityIndicator.cpp common/Theme.cpp common/Widgets.cpp
  findings/FindingsPanel.cpp findings/PatientForm.cpp findings/ReadingForm.cpp findings/ResultCard.cpp
  findings/ScoreScale.cpp findings/ViewVotes.cpp
  models/ModelManager.cpp
  session/ArchiveLink.cpp session/Demonstration.cpp session/Job.cpp session/Session.cpp
  viewer/CinePane.cpp viewer/Overlay.cpp viewer/OverlayControl.cpp viewer/PaneCaptions.cpp viewer/PaneGrid.cpp
  viewer/Playhead.cpp viewer/RunCard.cpp viewer/RunStrip.cpp viewer/Scrubber.cpp viewer/Thumbnail.cpp
  viewer/TransportBar.cpp
  window/MainWindow.cpp window/PatientBanner.cpp window/ReviewView.cpp
  window/ShortcutList.cpp)
add_library(cathlens::ui ALIAS cathlens_ui)
set_target_properties(cathlens_ui PROPERTIES AUTOMOC ON)
target_include_directories(cathlens_ui PUBLIC .)
target_link_libraries(cathlens_ui
  PUBLIC cathlens::analysis cathlens::archive cathlens::decoding cathlens::plots Qt6::Widgets
  PRIVATE cathlens::evaluation cathlens::simulation cathlens::tables cathlens_chart_view)
target_precompile_headers(cathlens_ui PRIVATE <QtWidgets> <filesystem> <format> <opencv2/core.hpp> <ranges> <thread>)

set(icons back check close down forward key-frame keys models more open panes-1 panes-2 panes-4 panes-6 pause play
  set-key-frame)
list(TRANSFORM icons REPLACE ".+" "../resources/icons/\\0.svg")
qt_add_resources(cathlens_ui theme BASE ../resources FILES ../resources/theme.qss ${icons} PREFIX /)
