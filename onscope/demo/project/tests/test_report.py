import re
import unittest

from shop.cli import run
from shop.config import ROOT


class ReportTest(unittest.TestCase):
    def test_every_order_has_a_row(self):
        self.assertEqual(run(["report"]).count("<tr>"), 4)

    def test_everything_the_page_links_to_exists(self):
        links = re.findall(r'(?:href|src)="(.+?)"', run(["report"]))
        self.assertEqual(len(links), 2)
        for file in (ROOT / link for link in links):
            for image in re.findall(r'url\("(.+?)"\)', file.read_text()):
                self.assertTrue((file.parent / image).is_file())
