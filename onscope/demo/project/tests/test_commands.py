import json
import unittest

from shop.cli import run


class CommandTest(unittest.TestCase):
    def test_total_uses_the_tax_rate_of_each_year(self):
        self.assertEqual(run(["total"]), "66.28 EUR")

    def test_both_exporters_are_discovered(self):
        self.assertIn("2023-11-04,Sencha,2", run(["export", "csv"]))
        self.assertEqual(len(json.loads(run(["export", "json"]))), 4)

    def test_settling_loads_each_payment_method_and_the_notifier(self):
        self.assertEqual(run(["settle"]), "[staff] Settled, with 1.40 EUR in fees")

    def test_restocking_starts_the_worker(self):
        self.assertIn("Order 5 x Sencha", run(["restock"]))
