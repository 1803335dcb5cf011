"""With this folder on PYTHONPATH, every process starts its workers as on Windows and macOS."""

import multiprocessing

multiprocessing.set_start_method("spawn", force=True)
