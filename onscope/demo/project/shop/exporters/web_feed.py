import json
from dataclasses import asdict

FORMAT = "json"


def export(orders):
    return json.dumps([asdict(order) for order in orders], default=str)
