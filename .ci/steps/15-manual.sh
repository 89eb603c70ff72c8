# Every command that the README and the manual show still runs, and every link leads somewhere.
python checks/manual.py
