cmake_minimum_required(VERSION 3.22)
project(launchmap VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Maps where CUDA kernels launch, are refused and slow down")

option(LAUNCHMAP_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LAUNCHMAP_STATIC "Link the small libraries statically, to carry the binary elsewhere" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(LAUNCHMAP_SANITIZE)
  add_compile_options(-g -O1 -fsanitize=address,undefined,float-cast-overflow
                      -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/dependencies.cmake)

# Kernels, sweep files and plot templates travel inside the binary.
file(GLOB embedded_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     kernels/*.cu kernels/*.cuh kernels/repro/* sweeps/*.ini plots/*.gp plots/*.css)
add_custom_command(
  OUTPUT embedded_files.c
  COMMAND ${CMAKE_COMMAND} "-DFILES=${embedded_files}"
          -DOUTPUT=${PROJECT_BINARY_DIR}/embedded_files.c -P cmake/embed.cmake
  DEPENDS ${embedded_files} cmake/embed.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)

set(strict_warnings -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wwrite-strings -Wvla -Werror)

file(GLOB core_sources CONFIGURE_DEPENDS bench/*/*.c)
list(FILTER core_sources EXCLUDE REGEX "/bench/cli/[^/]*$")
add_library(launchmap_core STATIC ${core_sources} ${PROJECT_BINARY_DIR}/embedded_files.c)
target_include_directories(launchmap_core PUBLIC bench)
target_include_directories(launchmap_core SYSTEM PUBLIC ${cuda_include_dirs})
target_compile_definitions(launchmap_core PUBLIC _GNU_SOURCE LAUNCHMAP_VERSION="${PROJECT_VERSION}")
target_compile_options(launchmap_core PRIVATE ${strict_warnings})
target_link_libraries(launchmap_core PUBLIC ${libraries})
set_source_files_properties(bench/base/toolkit.c PROPERTIES COMPILE_DEFINITIONS
  "LAUNCHMAP_BUILD_TOOLKIT=\"${cuda_root}\";LAUNCHMAP_FETCHED=\"${PROJECT_SOURCE_DIR}/.deps\"")
set_source_files_properties(bench/analyze/sources.c PROPERTIES COMPILE_DEFINITIONS
  "LAUNCHMAP_RESULTS=\"${PROJECT_SOURCE_DIR}/results\"")

file(GLOB cli_sources CONFIGURE_DEPENDS bench/cli/*.c)
add_executable(launchmap ${cli_sources})
target_compile_options(launchmap PRIVATE ${strict_warnings})
target_link_libraries(launchmap PRIVATE launchmap_core)

find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_LIBRARY)
  enable_testing()
  add_subdirectory(tests)
else()
  message(STATUS "cmocka is missing, so the tests are left out")
endif()
