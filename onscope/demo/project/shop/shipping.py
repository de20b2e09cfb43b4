CENTS_BY_COUNTRY = {"DE": 490, "AT": 790}


def postage(country):
    return CENTS_BY_COUNTRY.get(country, 1490)
