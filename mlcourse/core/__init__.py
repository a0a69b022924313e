"""Plumbing that everything shares: input checks, notices, data sets, languages and metrics."""
