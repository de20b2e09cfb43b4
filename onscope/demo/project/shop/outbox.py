pending = []


def remind(address):
    from shop.mailer import compose

    compose(address, "Your tea is waiting", "Please collect your order.")
