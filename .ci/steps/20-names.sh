# The resolver's precision, coverage and calibration, on real names and on nonsense.
PYTHONPATH="$SHARED/tools" python checks/names.py
