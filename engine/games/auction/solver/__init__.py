"""Best play in a two-player auction round, with both powers and the pile's cards known but not their order.

Only `kernel` needs Numba, and it is imported when the first table is filled.
"""
