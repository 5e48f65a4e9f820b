"""Python runs this at the start of each process that a test starts, by way of PYTHONPATH.

That is how deals are seeded, though the hall has no setting that would give the bag away.
"""

import sys
from importlib.machinery import PathFinder

SEEDERS = {"game_svc.main": "seed_game_service", "ai_svc.rpc.servicer": "seed_ai_service"}


class SeedOnImport:
    @staticmethod
    def find_spec(name, path, _target=None):
        if name not in SEEDERS:
            return None
        spec = PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module

        def execute_and_seed(module):
            import seeded_luck

            execute(module)
            getattr(seeded_luck, SEEDERS[name])(module)

        spec.loader.exec_module = execute_and_seed
        return spec


sys.meta_path.insert(0, SeedOnImport)
