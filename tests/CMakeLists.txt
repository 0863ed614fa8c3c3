# test_*.c are cmocka programs. cli_*.sh drive the built binary. gpu_*.sh need a GPU and exit
# with 77, which shows as "Skipped", where there is none.
file(GLOB unit_tests CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS unit_tests)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_compile_definitions(${name} PRIVATE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  target_link_libraries(${name} PRIVATE launchmap_core ${CMOCKA_LIBRARY})
  add_test(NAME ${name} COMMAND ${name})
endforeach()

file(GLOB script_tests CONFIGURE_DEPENDS cli_*.sh gpu_*.sh)
foreach(script IN LISTS script_tests)
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND bash ${script} $<TARGET_FILE:launchmap>)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# Stand-ins for the driver's libraries; see use_standin in lib.sh.
foreach(pair driver:cuda nvml:nvidia-ml)
  string(REPLACE ":" ";" pair ${pair})
  list(GET pair 0 source)
  list(GET pair 1 library)
  add_library(standin_${source} MODULE standin/${source}.c)
  target_include_directories(standin_${source} PRIVATE ${PROJECT_SOURCE_DIR}/bench)
  target_include_directories(standin_${source} SYSTEM PRIVATE ${cuda_include_dirs})
  target_compile_definitions(standin_${source} PRIVATE _GNU_SOURCE)
  set_target_properties(standin_${source} PROPERTIES OUTPUT_NAME ${library} SUFFIX .so.1
                        LIBRARY_OUTPUT_DIRECTORY standin)
endforeach()

# system_*.sh try the installed and packaged program, sshd and Slurm. They share build-package.
file(GLOB system_tests CONFIGURE_DEPENDS system_*.sh)
foreach(script IN LISTS system_tests)
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND bash ${script} $<TARGET_FILE:launchmap>)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS system RESOURCE_LOCK package)
endforeach()
