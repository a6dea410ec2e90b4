"""One module for each way of telling a verdict."""
