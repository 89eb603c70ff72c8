# Real exports import to their true figures, once only, and a killed import changes nothing.
python checks/history.py "$SPOTTER" "$SHARED/data/exports"
