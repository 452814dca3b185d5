"""Files, solvers and reports. No Qt."""
