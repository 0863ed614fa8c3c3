# Sets cuda_root, cuda_include_dirs and cuda_version from the first usable toolkit, if any.
# Run alone with cmake -P, it prints the version and the root, which is how scripts/setup.sh
# learns what the build will find.

# Only CUDA's headers are needed to build. FindCUDAToolkit insists on nvcc, and given a prefix
# without one it quietly takes headers from another toolkit, so the prefix is chosen here.
cmake_minimum_required(VERSION 3.22)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH checkout)
if(CUDAToolkit_ROOT)
  set(cuda_candidates ${CUDAToolkit_ROOT})
elseif(DEFINED ENV{CUDAToolkit_ROOT})
  set(cuda_candidates $ENV{CUDAToolkit_ROOT})
else()
  find_program(NVCC nvcc)
  if(NVCC)
    file(REAL_PATH ${NVCC} nvcc_path)
    cmake_path(GET nvcc_path PARENT_PATH nvcc_folder)
    cmake_path(GET nvcc_folder PARENT_PATH nvcc_root)
  endif()
  set(cuda_candidates $ENV{CUDA_HOME} ${nvcc_root} /usr/local/cuda
                      ${checkout}/.deps/cuda13 ${checkout}/.deps/cuda12)
endif()

foreach(root IN LISTS cuda_candidates)
  foreach(folder include targets/x86_64-linux/include targets/sbsa-linux/include)
    set(headers ${root}/${folder})
    if(NOT cuda_root AND EXISTS ${headers}/cuda.h AND EXISTS ${headers}/nvrtc.h
       AND EXISTS ${headers}/fatbinary_section.h)
      file(STRINGS ${headers}/cuda.h version_line REGEX "^#define CUDA_VERSION ")
      string(REGEX MATCH "[0-9]+" cuda_version "${version_line}")
      if(cuda_version GREATER_EQUAL 12000)
        set(cuda_root ${root})
        set(cuda_include_dirs ${headers})
      endif()
    endif()
  endforeach()
endforeach()

if(CMAKE_SCRIPT_MODE_FILE AND cuda_root)
  execute_process(COMMAND ${CMAKE_COMMAND} -E echo ${cuda_version} ${cuda_root})
endif()
