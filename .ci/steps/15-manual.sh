# Every command that the README and the manual show still runs.
python checks/manual.py
