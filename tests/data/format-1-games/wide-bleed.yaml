based_on: plain.yaml
print: {sheet_bleed: 5mm}
