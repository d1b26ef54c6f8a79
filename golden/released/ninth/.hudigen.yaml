# The team's defaults.
table:
  tags: {cost-centre: data}
