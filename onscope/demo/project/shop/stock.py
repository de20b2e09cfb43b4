import subprocess
import sys
from pathlib import Path

WORKER = Path(__file__).with_name("restock_worker.py")


def restock(orders):
    sold = "".join(f"{order.item} {order.quantity}\n" for order in orders)
    return subprocess.check_output([sys.executable, WORKER], input=sold, text=True).strip()
