foreach(name batch c_interface equity)
  add_executable(test_${name} test_${name}.cpp)
  target_link_libraries(test_${name} PRIVATE dh_eval)
  add_test(NAME ${name} COMMAND test_${name})
endforeach()
target_link_libraries(test_c_interface PRIVATE double_holdem::static)

add_test(NAME c_interface_portable COMMAND test_c_interface)
set_tests_properties(c_interface_portable PROPERTIES ENVIRONMENT DOUBLE_HOLDEM_PORTABLE=1)
