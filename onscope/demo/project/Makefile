test:
	python -m unittest

backup:
	python scripts/backup.py orders.zip
