cmake_minimum_required(VERSION 3.18...3.30)
project(letterhall LANGUAGES NONE)

include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
  message(FATAL_ERROR "Install a C++17 compiler (apt install g++, or xcode-select --install)")
endif()
enable_language(CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

# Warnings are errors for us. They must not stop someone who installs with a newer compiler.
set(KERNEL_WARNINGS -Wall -Wextra)
if(NOT SKBUILD OR DEFINED ENV{LETTERHALL_STRICT})
  list(APPEND KERNEL_WARNINGS -Werror)
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

add_subdirectory(services/ai_svc/kernel)
