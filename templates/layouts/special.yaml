based_on: general
