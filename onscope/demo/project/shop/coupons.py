from shop.pricing import gross

PERCENT_OFF = {"WELCOME": 10, "SPRING": 15}


def discounted(order, code):
    return gross(order) * (100 - PERCENT_OFF.get(code, 0)) // 100
