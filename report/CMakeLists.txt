crewfit_library(crewfit_report USES crewfit_document)

# What a program links to call study/crewfit.h, whose answer is written here.
add_library(crewfit_study INTERFACE)
target_link_libraries(crewfit_study INTERFACE crewfit_report)
