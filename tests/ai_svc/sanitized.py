"""A pytest plugin that swaps the installed kernels for those built in `SANITIZED_KERNELS`."""

import os
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from ai_svc import kernel

for name in ("_crossword", "_letterpress"):
    [path] = Path(os.environ["SANITIZED_KERNELS"]).rglob(f"{name}.*.so")
    spec = spec_from_file_location(f"{kernel.__name__}.{name}", path)
    assert spec.name not in sys.modules
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    setattr(kernel, name, module)
