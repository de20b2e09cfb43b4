def fee(cents):
    return 35
