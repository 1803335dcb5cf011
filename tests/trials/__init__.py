"""Ways to try to break the product. The tests run a few of each, and the benchmarks many."""
