"""Run each as `python -m benchmarks.NAME`."""

import danish  # noqa: F401 (It holds numpy to one thread.)
