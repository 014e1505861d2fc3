# Tests are found by their place in this folder, so adding one needs no change here.
set(weft $<TARGET_FILE:weft>)
set(here ${CMAKE_CURRENT_SOURCE_DIR})

# A test that exits with 77 is reported as skipped.
function(weft_test name folder)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${folder})
  set_tests_properties(
    ${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT
                       "WEFT=${weft};WEFT_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache")
endfunction()

# A mode is a way to run a program: weft's options, and a wrapper that may skip the test.
set(cpu_modes "")
foreach(jit off always)
  foreach(threads 1 2)
    set(mode jit-${jit}-threads-${threads})
    set(options_${mode} --device cpu --jit ${jit} --threads ${threads})
    list(APPEND cpu_modes ${mode})
  endforeach()
endforeach()
set(wrapper_translated env WEFT_CC=/no/compiler WEFT_CACHE_DIR=/dev/null)
set(options_translated --device cpu --jit always --threads 2)
set(options_cuda --device cuda)
set(wrapper_cuda ${here}/support/with_device.sh ${weft} cuda)
# Most of these tests' time goes to lavapipe's compiler, which is a third faster unoptimised.
set(wrapper_webgpu ${here}/support/with_device.sh ${weft} webgpu env GALLIVM_PERF=nopt)
set(wrapper_webgpu-standard ${wrapper_webgpu} env WEFT_WEBGPU_STANDARD=1)
set(wrapper_webgpu-split ${wrapper_webgpu} env WEFT_WEBGPU_BINDING_BYTES=65536)
set(wrapper_webgpu-doubles ${wrapper_webgpu} env WEFT_WEBGPU_DOUBLES=1)
foreach(mode webgpu webgpu-standard webgpu-split webgpu-doubles)
  set(options_${mode} --device webgpu)
endforeach()

foreach(device cuda webgpu)
  set(wrapper_${device}-named ${wrapper_${device}} env WEFT_DEVICE=${device})
  set(options_${device}-named --device ${device})
endforeach()

set(wrapper_all-fused env WEFT_FUSE_FROM=2)
set(options_all-fused --jit off)

set(options_no-workers --threads 1)
set(wrapper_workers env WEFT_ALWAYS_SPREAD=1)
set(options_workers --threads 3)
set(wrapper_ranks ${wrapper_workers} ${here}/support/with_mpi.sh)
weft_test(scripts/parallel/threaded_libraries/openmp ${here}/scripts/parallel ${wrapper_workers}
          ${here}/support/with_openmp_blas.sh ${weft} ${options_workers} threaded_libraries.m)

set(modes_scripts/parallel no-workers workers ranks)
set(modes_scripts/derivatives default all-fused)
set(modes_conformance/sandbox ${cpu_modes} cuda)
set(modes_conformance/lazy ${cpu_modes} translated cuda)
set(modes_conformance/errors ${cpu_modes} default)
set(modes_conformance/loops ${cpu_modes} default)
set(modes_conformance/reported ${cpu_modes})
set(modes_conformance/autodiff ${cpu_modes} cuda)
set(modes_scripts/fusion ${cpu_modes} translated cuda)
option(WEFT_ALL_WEBGPU_TESTS "Add the WebGPU tests that take minutes on a software adapter" OFF)
if(WEFT_ALL_WEBGPU_TESTS)
  list(APPEND modes_scripts/fusion webgpu-doubles)
  list(APPEND wrapper_webgpu WEFT_ALL_CASES=1)
  set(webgpu_programs 16)
else()
  set(webgpu_programs 1)
  weft_test(scripts/fusion/short_rows/webgpu-doubles ${here}/scripts/fusion ${wrapper_webgpu-doubles}
            ${weft} --device webgpu short_rows.m)
endif()
set(modes_scripts/ordering jit-off-threads-1 jit-off-threads-2 cuda)
set(modes_scripts/webgpu webgpu)
set(modes_scripts/webgpu_limits webgpu-standard webgpu-split)
set(modes_scripts/kernels cuda-named webgpu-named)
set(modes_scripts/schedules jit-off-threads-2 cuda)
set(modes_scripts/loops ${cpu_modes})

function(modes_of folder result)
  if(DEFINED modes_${folder})
    set(${result} ${modes_${folder}} PARENT_SCOPE)
  else()
    set(${result} default PARENT_SCOPE)
  endif()
endfunction()

function(add_unit_tests)
  find_library(CMOCKA_LIBRARY cmocka)
  if(NOT CMOCKA_LIBRARY)
    message(STATUS "Leaving out the unit tests: install libcmocka-dev")
    return()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS unit/*.c)
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(unit_${name} ${source})
    target_link_libraries(unit_${name} PRIVATE weft_core ${CMOCKA_LIBRARY})
    weft_test(unit/${name} ${CMAKE_CURRENT_BINARY_DIR} $<TARGET_FILE:unit_${name}>)
  endforeach()
  weft_test(unit/kernel/baseline ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_COMMAND} -E env WEFT_BASELINE=1
            $<TARGET_FILE:unit_kernel>)
  weft_test(unit/kernel/avx2 ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_COMMAND} -E env
            WEFT_WITHOUT_AVX512=1 $<TARGET_FILE:unit_kernel>)
  foreach(device cuda webgpu)
    weft_test(unit/builder/${device} ${CMAKE_CURRENT_BINARY_DIR} $<TARGET_FILE:unit_builder> ${device})
  endforeach()
  weft_test(unit/builder/no-compiler ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_COMMAND} -E env WEFT_CC=false
            WEFT_CACHE_DIR=/dev/null $<TARGET_FILE:unit_builder>)
endfunction()

# Scripts of assertions, which pass by exiting with 0.
function(add_script_tests)
  file(GLOB scripts RELATIVE ${here} CONFIGURE_DEPENDS scripts/*/*.m)
  foreach(script IN LISTS scripts)
    get_filename_component(folder ${script} DIRECTORY)
    get_filename_component(name ${script} NAME_WE)
    modes_of(${folder} modes)
    foreach(mode IN LISTS modes)
      weft_test(${folder}/${name}/${mode} ${here}/${folder} ${wrapper_${mode}} ${weft}
                ${options_${mode}} ${name}.m)
    endforeach()
  endforeach()
endfunction()

# Folders of programs with their expected output.
function(add_output_tests)
  file(GLOB outputs RELATIVE ${here} CONFIGURE_DEPENDS conformance/*/*.out programs/*.out)
  list(TRANSFORM outputs REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    modes_of(${folder} modes)
    foreach(mode IN LISTS modes)
      list(JOIN options_${mode} " " options)
      weft_test(${folder}/${mode} ${here} ${wrapper_${mode}} ${PYTHON} conformance/run.py
                --cmd "'${weft}' ${options} {}" --timeout 300
                --expected-failures conformance/expected_failures.txt ${folder})
    endforeach()
  endforeach()
endfunction()

function(add_python_tests)
  file(GLOB modules RELATIVE ${here} CONFIGURE_DEPENDS test_*.py)
  foreach(module IN LISTS modules)
    get_filename_component(name ${module} NAME_WE)
    string(REGEX MATCH webgpu mode ${name})
    weft_test(${name} ${here} ${wrapper_${mode}} ${PYTHON} -m unittest ${name})
  endforeach()
  weft_test(test_loops/cuda ${here} ${wrapper_cuda} ${CMAKE_COMMAND} -E env WEFT_DEVICE=cuda ${PYTHON}
            -m unittest -k test_nests test_loops)
  weft_test(test_fusion/webgpu ${here} ${wrapper_webgpu-doubles} WEFT_DEVICE=webgpu
            WEFT_PROGRAMS=${webgpu_programs} ${PYTHON} -m unittest -k test_gpu test_fusion)
  weft_test(ulps/cpu ${here} ${PYTHON} ulps/run.py small cpu baseline --samples 4096)
  weft_test(ulps/cuda ${here} ${wrapper_cuda} ${PYTHON} ulps/run.py cuda --samples 65536)
  weft_test(octave ${here} ${PYTHON} octave/compare.py)
endfunction()

# test_webgpu.py loads this in place of the Vulkan loader.
add_library(failing_vulkan MODULE support/failing_vulkan.c)
target_link_libraries(failing_vulkan PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(
  failing_vulkan PROPERTIES OUTPUT_NAME vulkan SUFFIX .so.1 C_VISIBILITY_PRESET default
                            LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/failing_vulkan)

# test_idle_cuda.py loads this in place of NVIDIA's driver.
add_library(idle_cuda MODULE support/idle_cuda.c)
target_include_directories(idle_cuda PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_target_properties(
  idle_cuda PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1 C_VISIBILITY_PRESET default
                       LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/idle_cuda)

# Each run fails a sample of the allocations. Without -e, fail_each tries them all.
function(add_allocation_tests)
  add_executable(fail_each allocations/fail_each.c)
  target_link_libraries(fail_each PRIVATE weft_core)
  foreach(name malloc calloc realloc aligned_alloc posix_memalign strdup free)
    target_link_options(fail_each PRIVATE LINKER:--wrap=${name})
  endforeach()
  set(options_loops -j)
  set(every $<IF:$<BOOL:${WEFT_SANITIZE}>,211,41>)
  foreach(name language plans schedules derivatives library loops)
    weft_test(allocations/${name} ${here}/allocations $<TARGET_FILE:fail_each> -e ${every}
              ${options_${name}} ${name})
  endforeach()
  foreach(device cuda webgpu)
    weft_test(allocations/${device} ${here}/allocations ${wrapper_${device}}
              $<TARGET_FILE:fail_each> -d ${device} gpu)
  endforeach()
endfunction()

# The random programs look for this beside weft.
add_executable(weft_simulated ${cli_sources} differential/simulated_gpu.c)
target_link_libraries(weft_simulated PRIVATE weft_core)
target_link_options(weft_simulated PRIVATE LINKER:--wrap=cuda_device LINKER:--wrap=pool_take)
set_target_properties(weft_simulated PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Only their run.py links these, but every build checks that they compile.
add_library(fuzz_target OBJECT fuzz/target.c)
add_library(measure_ulps OBJECT ulps/measure.c)

add_unit_tests()
add_allocation_tests()
add_script_tests()
weft_test(huge ${here}/huge ${weft} --device cpu --jit off -e "huge_arrays(2^19)")
weft_test(examples ${CMAKE_CURRENT_BINARY_DIR} ${weft} examples)
foreach(name curve_fit recurrent_model wave_inversion)
  weft_test(examples/${name} ${PROJECT_SOURCE_DIR}/examples/derivatives ${weft} ${name}.m)
endforeach()

foreach(name matrix_product prefix_sum)
  add_executable(${name} ../examples/kernels/${name}.c)
  target_link_libraries(${name} PRIVATE weft_core)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  foreach(device cpu cuda webgpu)
    weft_test(examples/${name}/${device} ${here} ${wrapper_${device}} $<TARGET_FILE:${name}> ${device})
  endforeach()
endforeach()
# This size takes the large tiling.
weft_test(examples/matrix_product/cuda-large ${here} ${wrapper_cuda} $<TARGET_FILE:matrix_product> cuda
          768)

find_program(PYTHON python3)
if(PYTHON)
  add_output_tests()
  add_python_tests()
else()
  message(STATUS "Leaving out the conformance cases and other tests: install python3")
endif()
