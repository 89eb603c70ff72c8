# Input past each file limit is refused in bounded memory, and a failed write damages nothing.
python checks/limits.py
python checks/output.py
