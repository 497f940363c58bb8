# Every source folder, lowest first. A folder may include only itself and those before it. Each top folder is one
# library, and only app/ may use Qt.
set(crewfit_folders
  core/base core/geometry core/optimise core/io core/collision core/scene core/import core/import/mesh core/import/cad
  kinematics/anthropometry kinematics/skeleton kinematics/body kinematics/skin kinematics/collision kinematics/ik
  kinematics/motion kinematics/formats kinematics/capture kinematics/markers
  smartobjects
  devices/protocols devices/transport devices/drivers devices/simulators
  world
  reach/stance reach/query reach/pose reach/volume
  behaviors/timeline behaviors/net behaviors/grasp behaviors/plan behaviors/look behaviors/reach behaviors/sit
  behaviors/walk behaviors/crew behaviors/handle behaviors/reason behaviors/play behaviors/tasks behaviors/live
  analysis/scores analysis/clearance analysis/vision analysis/volumes analysis/checks analysis/checks/kinds
  analysis/seating analysis/fit analysis/design
  study study/document study/keys study/assets study/compile study/edit study/run study/fit
  report/wording report/export report/results report/pages
  app/render app/render/gl app/render/staging app/render/output
  app/gui/session app/gui/widgets app/gui/view app/gui/dialogs app/gui/forms app/gui/panels app/gui/files
  app/gui/scores app/gui/fit app/gui/live app/gui app/cli app
  python)

list(TRANSFORM crewfit_folders REPLACE "/.*" "" OUTPUT_VARIABLE crewfit_layers)
list(REMOVE_DUPLICATES crewfit_layers)
