"""From a file as people save it to X and y."""
