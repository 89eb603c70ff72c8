# The built-in labels pass their own check, and plans agree with the independent checker and optimiser.
"$SPOTTER" --db "$(mktemp -d)/none.db" catalog check
python checks/group.py
