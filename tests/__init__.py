import os
import sys

# Many images turn the bytecode cache off. Every start of the bot would then compile its cogs, and
# every process that a test launches would compile the whole package.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# As in the bot's workers. Spare threads only spin on a network this small.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
