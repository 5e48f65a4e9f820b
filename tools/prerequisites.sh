#!/bin/sh
# Prints the path of a Python that can build Letterhall, or one line that says what to install.

python=
for name in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11}; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        python=$("$name" -c 'import sys; print(sys.executable)')
        break
    fi
done

has_headers='import os, sys, sysconfig
sys.exit(not os.path.exists(os.path.join(sysconfig.get_path("include"), "Python.h")))'

has_compiler() {
    for compiler in "${CXX:-c++}" "${CXX:-g++}" "${CXX:-clang++}"; do
        $compiler --version >/dev/null 2>&1 && return
    done
}

if [ -z "$python" ]; then
    echo "Install Python 3.11 or newer (apt install python3, or brew install python)"
elif ! has_compiler; then
    echo "Install a C++17 compiler (apt install g++, or xcode-select --install)"
elif ! "$python" -c "$has_headers"; then
    echo "Install Python's headers (apt install python3-dev)"
elif ! uv --version >/dev/null 2>&1 && ! "$python" -c 'import ensurepip' 2>/dev/null; then
    echo "Install uv, or Python's venv module (apt install python3-venv)"
else
    echo "$python"
fi
