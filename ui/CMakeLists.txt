# A target of its own, so that no other widget can include VTK.
add_library(cathlens_chart_view OBJECT agreement/ChartView.cpp)
target_include_directories(cathlens_chart_view PRIVATE .)
target_link_libraries(cathlens_chart_view PRIVATE cathlens::plots Qt6::Widgets ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS cathlens_chart_view MODULES ${VTK_LIBRARIES})

qt_add_library(cathlens_ui STATIC
  agreement/AgreementExport.cpp agreement/AgreementView.cpp agreement/Comparison.cpp agreement/FigureCards.cpp
  agreement/ImportDialog.cpp
  common/ActivityIndicator.cpp common/ElidingLabel.cpp common/FileChoice.cpp common/Notice.cpp common/Theme.cpp
  common/Translator.cpp common/Widgets.cpp
  exchange/AnonymiseDialog.cpp exchange/NodeDialog.cpp exchange/PacsDialog.cpp
  export/ExportDialog.cpp export/SceneExport.cpp
  findings/FindingsPanel.cpp findings/PatientForm.cpp findings/ProposalCard.cpp findings/ProposalList.cpp
  findings/ResultCard.cpp findings/ScoreScale.cpp findings/ViewVotes.cpp
  meeting/AgendaTable.cpp meeting/CardForm.cpp meeting/CaseLoops.cpp meeting/DecisionForm.cpp meeting/EntryField.cpp
  meeting/MeetingBar.cpp
  meeting/MeetingView.cpp meeting/Presenter.cpp meeting/ReportMenu.cpp meeting/Slide.cpp
  models/ModelManager.cpp
  scoring/ConsensusDialog.cpp scoring/CoronaryDiagram.cpp scoring/QuestionRow.cpp scoring/ReadingForm.cpp
  scoring/WorksheetPanel.cpp
  session/Agenda.cpp session/Analyst.cpp session/ArchiveLink.cpp session/Demonstration.cpp session/Desk.cpp
  session/FileFaults.cpp session/Job.cpp session/KeptStudies.cpp session/Lookahead.cpp session/PacsBook.cpp
  session/Preferences.cpp session/Preparer.cpp session/PriorStudy.cpp session/Reporter.cpp session/Session.cpp
  session/Witness.cpp
  studies/ArchiveMenu.cpp studies/ReaderControls.cpp studies/StudiesView.cpp
  viewer/CinePane.cpp viewer/Conductor.cpp viewer/EcgTrace.cpp viewer/MeasurementMenu.cpp viewer/OverlayControl.cpp
  viewer/PaneGestures.cpp viewer/PaneGrid.cpp viewer/Playhead.cpp viewer/PriorMenu.cpp viewer/PriorRuns.cpp
  viewer/ProjectionMap.cpp viewer/RunCard.cpp viewer/RunStrip.cpp viewer/Scrubber.cpp viewer/Sketch.cpp
  viewer/Sketchbook.cpp viewer/Thumbnail.cpp viewer/ToolColumn.cpp viewer/TransportBar.cpp viewer/ViewChoices.cpp
  window/Header.cpp window/MainWindow.cpp window/PatientBanner.cpp window/RecentStudies.cpp window/ReviewView.cpp
  window/ShortcutList.cpp)
add_library(cathlens::ui ALIAS cathlens_ui)
set_target_properties(cathlens_ui PROPERTIES AUTOMOC ON)
target_include_directories(cathlens_ui PUBLIC .)
target_link_libraries(cathlens_ui
  PUBLIC cathlens::analysis cathlens::archive cathlens::decoding cathlens::plots cathlens::reports Qt6::Widgets
  PRIVATE cathlens::evaluation cathlens::files cathlens::simulation cathlens::tables cathlens::video Qt6::Svg
  cathlens_chart_view)
target_precompile_headers(cathlens_ui PRIVATE <QtWidgets> <filesystem> <format> <opencv2/core.hpp> <ranges> <thread>)

set(icons
  angle archive back blind calibrate cathlens check close contrast down edges export forward invert key-frame keys length
  magnifier measurements models more open panes-1 panes-2 panes-4 panes-6 pause phase pin play prior range redo remove
  reset set-key-frame share shutter subtract sweep undo up vessel)
list(TRANSFORM icons REPLACE ".+" "../resources/icons/\\0.svg")
qt_add_resources(cathlens_ui theme BASE ../resources FILES ../resources/theme.qss ${icons} PREFIX /)
