"""The parts of the site that tools/build_site.py puts together."""
