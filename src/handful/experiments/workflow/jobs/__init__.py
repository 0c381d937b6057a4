"""What the scripts of the rules call: load the inputs, call the library, store the results."""

import gc

# Imports make many objects and no garbage, and looking for some took a fifth of a start.
gc.set_threshold(200_000)
