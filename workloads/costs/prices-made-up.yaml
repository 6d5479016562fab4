# A form to fill in. Every price here is made up.
prices:
  currency: EUR
  node: 20000
  nic: 800
  switch: 4000        # without its ports
  node_router: 600    # on a torus or Tofu, where each node holds a router and there are no switches or NICs
  port: 250           # each port of a switch or node router that has a cable in it
  electrical_cable: {fixed: 60, per_metre: 25}
  optical_cable: {fixed: 550, per_metre: 4}
  assumptions:
    - every price is made up
layout:
  nodes_per_cabinet: 128
  switches_per_cabinet: 32
  cabinets_per_row: auto
  cabinet_pitch: 0.6 m
  row_pitch: 2.4 m
  cable_slack: 2 m
  in_cabinet_cable: 1.5 m
  longest_electrical_cable: 3 m
