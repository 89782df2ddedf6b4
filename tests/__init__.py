import gc

# For the tests, and the sites that they start. Python's default spends a third of each start here.
gc.set_threshold(50_000, 10, 20)
