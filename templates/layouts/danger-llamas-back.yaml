based_on: back
