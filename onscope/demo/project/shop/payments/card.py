def fee(cents):
    return cents * 2 // 100
