from html import escape
from string import Template

from shop.config import ROOT, setting
from shop.pricing import gross
from shop.utils.dates import month_of
from shop.utils.money import format_cents


def render(name, **values):
    return Template((ROOT / "templates" / name).read_text()).substitute(values)


def sales_report(orders):
    rows = "".join(
        render(
            "row.html",
            month=month_of(order.day),
            item=escape(order.item),
            price=format_cents(gross(order)),
        )
        for order in orders
    )
    return render("sales.html", title=setting("name"), rows=rows)
