# Calendar exports, against RFC 5545 and an independent parser.
python checks/calendar_export.py
