import sys
from collections import Counter

sold = Counter()
for line in sys.stdin:
    item, quantity = line.split()
    sold[item] += int(quantity)
for item, quantity in sold.most_common():
    print(f"Order {quantity} x {item}")
