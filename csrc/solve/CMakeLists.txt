add_library(dh_solve INTERFACE)
