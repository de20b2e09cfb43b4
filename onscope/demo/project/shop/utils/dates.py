def month_of(day):
    return day.strftime("%Y-%m")
