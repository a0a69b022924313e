"""The methods behind the fits, exported from the appendix in nbs/solver."""
