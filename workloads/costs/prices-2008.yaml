# The cable prices of Kim, Dally, Scott and Abts, "Technology-Driven, Highly-Scalable Dragonfly Topology" (ISCA 2008),
# second-hand, as the fabcalc project transcribes them. They are history: do not price a bid with them.
prices:
  currency: USD of 2008
  electrical_cable: {fixed: 2.16, per_metre: 1.4, per: Gb/s}
  optical_cable: {fixed: 9.7103, per_metre: 0.364, per: Gb/s}
  unverified:
    - that the paper's prices are in dollars per Gb/s
    - that the paper changes to optical cable at 8 m (its two prices are equal at 7.3 m)
  assumptions:
    - these are cable prices of 2008, and say nothing of today's
# The floor is ours, not the paper's.
layout:
  nodes_per_cabinet: 128
  switches_per_cabinet: 32
  cabinets_per_row: auto
  cabinet_pitch: 0.6 m
  row_pitch: 2.4 m
  cable_slack: 2 m
  in_cabinet_cable: 1.5 m
  longest_electrical_cable: 8 m
