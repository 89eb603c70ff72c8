# Every dependency may be shipped in an MIT-licensed binary.
python checks/licences.py
