# The workspace packages, and each crate holds all that it includes.
python checks/packages.py
